// Runs in the browser, at the top of a classic script, where it stands in for `import()`.

export interface TrustedTypes {
  createPolicy: <Rules>(name: string, rules: Rules) => Rules;
}

/** Gives the exports of a lazy file, by its name. */
export type Load = (file: string) => Promise<object>;

/** Scripts talk through their own elements, so that they need no global. */
export type LoadedScript = HTMLScriptElement & {
  /** How the script gets lazy files. */
  traceglassLoad?: Load;
  /** Where a lazy file leaves its exports. */
  traceglassExports?: object;
};

/** In scope only where the main script is wrapped by something that carries the lazy files itself. */
declare const __traceglassCarried: Load | undefined;

// `currentScript` is set only while the script first runs.
const mainScript = document.currentScript;
const base = mainScript instanceof HTMLScriptElement ? mainScript.src : '';
const nonce = mainScript?.nonce ?? '';
const modules = new Map<string, Promise<object>>();
let policy: { createScriptURL: (url: string) => string } | undefined;

/** The policy never leaves this file, and is given only the names that the build wrote. */
function trusted(url: string): string {
  const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
  try {
    policy ??= trustedTypes?.createPolicy('traceglass', { createScriptURL: (own: string) => own });
  } catch (cause) {
    throw new Error(`Traceglass cannot load ${url}. Add "traceglass" to the page's trusted-types directive.`, {
      cause,
    });
  }
  return policy?.createScriptURL(url) ?? url;
}

async function run(file: string): Promise<object> {
  if (!/^(?:https?|file|[\w-]+-extension):/.test(base)) {
    throw new Error(`Traceglass cannot find ${file}, because the main script was not loaded from a file or URL.`);
  }
  const url = new URL(file, base).href;
  const script: LoadedScript = Object.assign(document.createElement('script'), {
    nonce,
    src: trusted(url),
    traceglassLoad: load,
  });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  if (script.traceglassExports !== undefined) return script.traceglassExports;
  throw new Error(
    `Traceglass could not load ${url}. Put that file beside the main script, and allow it in the page's script-src.`,
  );
}

export function load(file: string): Promise<object> {
  const loading = modules.get(file) ?? (typeof __traceglassCarried === 'function' ? __traceglassCarried : run)(file);
  modules.set(file, loading);
  // A failure may pass, so the next use tries again.
  loading.catch(() => modules.delete(file));
  return loading;
}
