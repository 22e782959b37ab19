const SECRET_NAME =
  /(?:^|[\\/])(?:\.env(?:rc|\.[^\\/]+)?|[^\\/]*\.(?:pem|key|p12|pfx)|[\w-]+(?<!process|meta)\.env|id_(?:rsa|dsa|ecdsa|ed25519)|(?:secrets|credentials)\.[^\\/]+|\.(?:netrc|pgpass|pypirc|git-credentials|credentials\.json)|\.aws[\\/]credentials)$/i;
/** Committed so that others can fill it in. */
const TEMPLATE = /[.-](?:example|sample|template|dist|tmpl)(?:\.\w+)?$|(?:^|[\\/])(?:example|sample)\.env$/i;
export const LONGEST_PATH = 1024;

/** Whether a file of this name holds credentials: `.env`, `*.pem`, `id_rsa` and their kin, but not `.env.example`. */
export function isSecretPath(path: string): boolean {
  return path.length <= LONGEST_PATH && SECRET_NAME.test(path) && !TEMPLATE.test(path);
}
