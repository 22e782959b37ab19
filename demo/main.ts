import type { RunInspector, TraceViewer } from '../components/index.ts';
import { acceptDrops } from '../components/trace-viewer/drops.ts';
import { byId } from './dom.ts';
import { followWithSnippet } from './embed-panel.ts';
import { examples, linkTo, urlOf, type Example } from './examples.ts';
import { drawGallery } from './gallery.ts';

const viewer = byId<TraceViewer>('viewer');
const file = byId<HTMLInputElement>('file');
const dialog = byId<HTMLDialogElement>('paste-dialog');
const address = byId<HTMLInputElement>('address');
const connect = byId('connect');
const theme = byId<HTMLSelectElement>('theme');
const markExample = drawGallery(byId('gallery'), byId('story'));
/** Undefined until the first log is opened. */
let shown: Example | 'own' | undefined;

const isSocket = (url: string | undefined): boolean => /^wss?:/.test(url ?? '');

function setConnected(isConnected: boolean): void {
  connect.textContent = isConnected ? 'Disconnect' : isSocket(address.value) ? 'Connect' : 'Load';
}

function show(input: { data?: unknown; src?: string }, example?: Example): void {
  Object.assign(viewer, { data: undefined, src: undefined }, input);
  shown = example ?? 'own';
  markExample(example);
  setConnected(isSocket(input.src));
  // The reader's own log has no name in a link.
  if (example === undefined) history.replaceState(null, '', location.pathname + location.search);
}

/** On the tab that suits it, and not on that of the example before. */
function showOwn(input: { data?: unknown; src?: string }): void {
  viewer.view = byId<RunInspector>('shot-run-inspector').view = undefined;
  show(input);
}

function showFiles(files: File[]): void {
  if (files.length > 0) showOwn({ data: files });
}

/** The viewer keeps its own part of the fragment, and leaves this page's parameter alone. */
function followLink(): void {
  const name = new URLSearchParams(location.hash.slice(1)).get('example');
  const example = examples.find(({ file: each }) => each === name);
  if (example !== undefined && example !== shown) show({ src: urlOf(example) }, example);
  else if (example === undefined && shown !== 'own' && examples[0]) location.replace(linkTo(examples[0]));
}

addEventListener('hashchange', followLink);
followLink();
followWithSnippet(viewer);

// An example with one run needs no list of runs.
viewer.addEventListener('trace-load', ({ detail }) => {
  byId('shot-runs-list').slot = shown === 'own' || detail.trace.runs.length > 1 ? 'runs' : 'unused';
  viewer.requestUpdate();
});

byId('pick').addEventListener('click', () => file.click());
file.addEventListener('change', () => {
  showFiles([...(file.files ?? [])]);
  // The same file may be picked again after it has grown.
  file.value = '';
});

byId('paste').addEventListener('click', () => {
  dialog.returnValue = '';
  dialog.showModal();
});
dialog.addEventListener('close', () => {
  if (dialog.returnValue === 'show') showOwn({ data: byId<HTMLTextAreaElement>('pasted').value });
});
document.addEventListener('paste', (event) => {
  const { clipboardData } = event;
  // The viewer's search box is in a shadow root, and so is not the event's target.
  const [target] = event.composedPath();
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
  const text = clipboardData?.getData('text');
  if (clipboardData?.files[0] !== undefined) showFiles([...clipboardData.files]);
  else if (text) showOwn({ data: text });
});

acceptDrops(document.body, () => true, showFiles);

address.addEventListener('input', () => setConnected(connect.textContent === 'Disconnect'));
byId('remote').addEventListener('submit', (event) => {
  event.preventDefault();
  // What the socket sent stays on show after it is closed.
  if (connect.textContent === 'Disconnect') {
    const selection = { run: viewer.selectedRun?.id, event: viewer.selectedEvent?.key };
    show({ data: viewer.trace });
    return viewer.select(selection);
  }
  showOwn({ src: address.value });
  viewer.reload();
});
viewer.addEventListener('trace-open', () => setConnected(true));
viewer.addEventListener('trace-close', () => setConnected(false));

theme.addEventListener('change', () => {
  const chosen = (['light', 'dark'] as const).find((name) => name === theme.value);
  document.documentElement.style.setProperty('color-scheme', chosen ?? null);
  viewer.theme = chosen;
});
