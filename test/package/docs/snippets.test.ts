// Runs every fenced block of the manual against the installed tarball. CONTRIBUTING.md says how each kind is run.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { launchBrowser } from '../../../scripts/find-browser.ts';
import { showHtml, showModule, showReact, showStyled, showWithHeader } from './in-browser.ts';
import { runCommand, runShell } from './in-shell.ts';
import { PAGES, sectionsWithSnippets, type Snippet } from './manual.ts';
import { newWorkspace, type Workspace } from './workspace.ts';

const FILE_NAME = /^(?:\/\/|#|<!--) ([\w./-]+\.\w+)(?: -->)?\n/;

function runScript(workspace: Workspace, source: string): Promise<string | void> {
  if (/\bdocument\./.test(source)) return showModule(workspace, source);
  workspace.write('snippet.js', source);
  return runCommand(workspace, 'node snippet.js');
}

async function readLog(workspace: Workspace, log: string): Promise<void> {
  workspace.write('snippet.json', log);
  const { diagnostics, account } = JSON.parse(await runCommand(workspace, 'traceglass stats snippet.json --json'));
  assert.deepEqual({ diagnostics, shown: account.shown }, { diagnostics: 0, shown: account.records });
}

/** Those that print something give it back. */
const RUNNERS: Record<string, (workspace: Workspace, text: string) => Promise<unknown>> = {
  sh: runShell,
  js: runScript,
  tsx: showReact,
  html: showHtml,
  css: showStyled,
  http: showWithHeader,
  json: readLog,
};

async function runSection(workspace: Workspace, snippets: Snippet[]): Promise<void> {
  for (const [index, { language, text, output }] of snippets.entries()) {
    const file = FILE_NAME.exec(text)?.[1];
    let printed: unknown;
    if (file) {
      assert.ok(
        snippets.slice(index).some((later) => later.language === 'sh'),
        `No command follows ${file}.`,
      );
      workspace.write(file, text);
    } else {
      const run = RUNNERS[language] ?? assert.fail(`Nothing runs a block of the language "${language}":\n${text}`);
      printed = await run(workspace, workspace.localised(text));
    }
    if (output !== undefined) assert.equal(String(printed).trimEnd(), output);
  }
}

describe('the manual', { concurrency: 2 }, () => {
  let browser: Browser;
  before(async () => void (browser = await launchBrowser()));
  after(() => browser?.close());

  for (const { title, snippets } of PAGES.flatMap(sectionsWithSnippets))
    it(title, { timeout: 180_000 }, async (t) => runSection(await newWorkspace(t, browser), snippets));

  it('names every option of the command line', async (t) => {
    const workspace = await newWorkspace(t, browser);
    const manual = PAGES.map((page) => readFileSync(page, 'utf8')).join();
    const help = await runCommand(workspace, 'traceglass --help');
    const commands = help
      .split('Commands:')[1]!
      .split('Examples:')[0]!
      .match(/(?<=^ {2})\w+/gm)!;
    const helps = await runCommand(workspace, commands.map((name) => `traceglass ${name} --help`).join(' && '));
    const options = new Set(`${help}${helps}`.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm));
    assert.ok(options.has('--follow'));
    assert.deepEqual(
      [...options].filter((option) => !new RegExp(`${option}(?![\\w-])`).test(manual)),
      [],
    );
  });
});
