export interface AuditEntry {
  ruleId: string;
  description: string;
  /** Distinct secrets, or for `secret_file` distinct file names. */
  count: number;
}

const DESCRIPTIONS: Record<string, string> = {
  authorization: 'Credentials in an Authorization header, or a bearer token',
  cookie: 'Cookies in a header',
  jwt: 'JSON Web Token',
  known_value: 'A value known to be secret',
  localhost_url_token: 'Localhost URL with a token',
  long_base64: 'Long base64-like token',
  private_ip: 'Private IP address',
  secret_file: 'Contents of a secret file',
  secret_value: 'Value of a secret name',
  url_password: 'Password in a URL',
  url_signature: 'Signature of a signed URL',
};
const SPELLINGS = 'AWS API ID OAuth OpenAI GitHub GitLab PyPI LangSmith NVIDIA SendGrid DigitalOcean xAI npm'.split(
  ' ',
);
/** Beyond this many, secrets are counted without being told apart, so that an endless stream takes bounded memory. */
const MOST_REMEMBERED = 1_000_000;

function descriptionOf(ruleId: string): string {
  const words = ruleId.replace('custom_', 'custom_pattern_').split('_');
  const spelled = words.map(
    (word, index) =>
      SPELLINGS.find((spelling) => spelling.toLowerCase() === word) ??
      (index === 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word),
  );
  return DESCRIPTIONS[ruleId] ?? spelled.join(' ');
}

/** The same however the secret is escaped or wrapped. Two 26-bit FNV-style hashes; the secret itself is not kept. */
function fingerprintOf(secret: string): number {
  const bare = secret.replace(/\\+[nrt]?|[\s",]/g, '');
  let [high, low] = [0x811c9dc5, 0x9e3779b1];
  for (let index = 0; index < bare.length; index++) {
    high = Math.imul(high ^ bare.charCodeAt(index), 0x01000193);
    low = Math.imul(low ^ bare.charCodeAt(index), 0x5bd1e995);
  }
  return (high >>> 6) * 2 ** 26 + (low >>> 6);
}

/** Counts each secret once, under the first rule that found it, however many copies of it a trace holds. */
export class Audit {
  readonly #seen = new Set<number>();
  readonly #counts = new Map<string, number>();

  add(ruleId: string, secret: string): void {
    const fingerprint = fingerprintOf(secret);
    if (this.#seen.has(fingerprint)) return;
    if (this.#seen.size < MOST_REMEMBERED) this.#seen.add(fingerprint);
    this.#counts.set(ruleId, (this.#counts.get(ruleId) ?? 0) + 1);
  }

  entries(): AuditEntry[] {
    return [...this.#counts]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([ruleId, count]) => ({ ruleId, description: descriptionOf(ruleId), count }));
  }
}
