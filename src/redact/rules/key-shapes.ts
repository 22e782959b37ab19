import { patternRule, WORD_START, type Rule } from '../rule.ts';
import { looksGenerated } from '../secret-names.ts';

const ALPHANUMERIC = '[A-Za-z0-9]';
const URL_SAFE = String.raw`[\w-]`;

/** `{20,}` would say the same, but V8 overflows its stack on a long enough run of that. */
function atLeast(count: number, characters: string): string {
  return `${characters}{${count}}${characters}*`;
}

function shape(id: string, prefixes: string, body: string, accepts?: (key: string) => boolean): Rule {
  return patternRule(id, prefixes, `${WORD_START}(?:${prefixes.replaceAll('.', '\\.')})${body}`, accepts);
}

/** Tells a key from a name such as `sk-folding-cube-container`. */
function isNotWords(key: string): boolean {
  return /[A-Z\d]/.test(key) && /[A-Za-z\d]{12}/.test(key);
}

/** Credentials that their issuer made recognisable. */
export const keyShapes: readonly Rule[] = [
  shape('anthropic_api_key', 'sk-ant-', atLeast(16, URL_SAFE)),
  shape('langfuse_secret_key', 'sk-lf-', atLeast(16, URL_SAFE), looksGenerated),
  shape('openai_api_key', 'sk-', atLeast(20, URL_SAFE), isNotWords),
  shape('github_token', 'ghp_|gho_|ghu_|ghs_|ghr_|github_pat_', atLeast(20, String.raw`\w`)),
  shape('gitlab_token', 'glpat-|glrt-|gldt-|glptt-', atLeast(20, URL_SAFE)),
  shape('aws_access_key_id', 'AKIA|ASIA', `[A-Z0-9]{16}(?!${ALPHANUMERIC})`),
  shape('google_api_key', 'AIza', atLeast(35, URL_SAFE)),
  shape('google_oauth_token', 'ya29.|GOCSPX-', atLeast(20, URL_SAFE)),
  shape('slack_token', 'xoxa-|xoxb-|xoxe-|xoxp-|xoxr-|xoxs-|xapp-', String.raw`\d${atLeast(10, URL_SAFE)}`),
  shape('slack_webhook', 'hooks.slack.com/services/', atLeast(20, '[A-Za-z0-9/]')),
  shape('discord_webhook', 'discord.com/api/webhooks/', String.raw`\d{1,24}/${atLeast(40, URL_SAFE)}`),
  shape('telegram_bot_token', 'telegram.org/bot', String.raw`\d{1,16}:${atLeast(30, URL_SAFE)}`),
  shape('supabase_secret_key', 'sb_secret_|sbp_', atLeast(24, URL_SAFE), looksGenerated),
  shape('digitalocean_token', 'dop_v1_|doo_v1_|dor_v1_', atLeast(40, ALPHANUMERIC)),
  shape('stripe_key', 'sk_live_|sk_test_|rk_live_|rk_test_|whsec_', atLeast(16, ALPHANUMERIC)),
  shape('npm_token', 'npm_', atLeast(36, ALPHANUMERIC)),
  shape('pypi_token', 'pypi-AgE', atLeast(40, URL_SAFE)),
  shape('huggingface_token', 'hf_', atLeast(30, ALPHANUMERIC)),
  shape('groq_api_key', 'gsk_', atLeast(40, ALPHANUMERIC)),
  shape('xai_api_key', 'xai-', atLeast(40, ALPHANUMERIC)),
  shape('perplexity_api_key', 'pplx-', atLeast(40, ALPHANUMERIC)),
  shape('langsmith_api_key', 'lsv2_pt_|lsv2_sk_', atLeast(32, String.raw`\w`)),
  shape('tavily_api_key', 'tvly-', atLeast(20, URL_SAFE), isNotWords),
  shape('replicate_token', 'r8_', atLeast(36, ALPHANUMERIC)),
  shape('pinecone_api_key', 'pcsk_', atLeast(40, URL_SAFE)),
  shape('nvidia_api_key', 'nvapi-', atLeast(40, URL_SAFE)),
  shape('docker_token', 'dckr_pat_', atLeast(20, URL_SAFE)),
  shape('shopify_token', 'shpat_|shpca_|shppa_|shpss_', atLeast(32, ALPHANUMERIC)),
  shape('linear_api_key', 'lin_api_', atLeast(32, ALPHANUMERIC)),
  shape('notion_token', 'ntn_', atLeast(40, ALPHANUMERIC)),
  shape('figma_token', 'figd_', atLeast(40, URL_SAFE)),
  shape('grafana_token', 'glsa_|glc_', atLeast(32, String.raw`[\w+/=]`), isNotWords),
  shape('vault_token', 'hvs.|hvb.|hvr.', atLeast(24, URL_SAFE), looksGenerated),
  shape('vercel_token', 'vcp_|vci_|vca_|vcr_|vck_', atLeast(24, ALPHANUMERIC), looksGenerated),
  shape('databricks_token', 'dapi', String.raw`[\da-f]{32}(?:-\d)?`),
  shape('sendgrid_api_key', 'SG.', String.raw`[\w-]{22}\.${atLeast(40, URL_SAFE)}`),
  // The dots are checked afterwards: a pattern that could fail on them would rescan the same run from each `eyJ`.
  shape('jwt', 'eyJ', String.raw`${atLeast(8, URL_SAFE)}(?:\.[\w-]+){0,4}`, (token) =>
    /\.[\w-]{8}|\.e30\./.test(token),
  ),
];
