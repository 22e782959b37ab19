import type { TraceViewer } from '../components/index.ts';
import { acceptDrops } from '../components/trace-viewer/drops.ts';
import { examples } from './examples.ts';

function byId<Type extends HTMLElement>(id: string): Type {
  const element = document.querySelector<Type>(`#${id}`);
  if (element === null) throw new Error(`The page has no #${id}`);
  return element;
}

const viewer = byId<TraceViewer>('viewer');
const example = byId<HTMLSelectElement>('example');
const file = byId<HTMLInputElement>('file');
const dialog = byId<HTMLDialogElement>('paste-dialog');
const connect = byId('connect');
const theme = byId<HTMLSelectElement>('theme');
/** Stands in the list of examples for whatever else is open. */
const ownLog = Object.assign(new Option('', 'own'), { hidden: true });

/** The viewer adds what is on show to the fragment, and leaves this page's own parameter alone. */
function startLink(name: string): void {
  history.replaceState(null, '', name === '' ? location.pathname + location.search : `#example=${name}`);
}

function linkedExample(): string {
  const name = new URLSearchParams(location.hash.slice(1)).get('example');
  return examples.find(({ file: each }) => each === name)?.file ?? '';
}

function show(input: { data?: unknown; src?: string; run?: string }, ownName?: string): void {
  Object.assign(viewer, { data: undefined, src: undefined, run: undefined }, input);
  if (ownName !== undefined) {
    Object.assign(ownLog, { text: ownName, selected: true });
    startLink('');
  }
  connect.textContent = input.src?.startsWith('ws') ? 'Disconnect' : 'Connect';
}

function showFiles(files: File[]): void {
  if (files[0] !== undefined) show({ data: files }, files.length === 1 ? files[0].name : `${files.length} files`);
}

async function showExample(): Promise<void> {
  if (example.value !== '') return show({ src: `examples/${example.value}` });
  // A link is meant for the trace that is coming, and not for the last one.
  show({});
  const fetchFile = async (name: string): Promise<File> =>
    new File([await (await fetch(`examples/${name}`)).blob()], name);
  const files = await Promise.all(examples.map(({ file: name }) => fetchFile(name)));
  // Something else may have been opened in the meantime.
  if (example.selectedIndex === 0) show({ data: files, run: 'auth-tests' });
}

example.append(
  new Option('All examples', ''),
  ...examples.map(({ file: name, title }) => new Option(title, name)),
  ownLog,
);
example.addEventListener('change', () => {
  startLink(example.value);
  void showExample();
});
addEventListener('hashchange', () => {
  const name = linkedExample();
  // The reader's own log has no name in a link, so only a link to an example closes it.
  if (name === example.value || (name === '' && ownLog.selected)) return;
  example.value = name;
  void showExample();
});
example.value = linkedExample();
void showExample();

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
  if (dialog.returnValue === 'show') show({ data: byId<HTMLTextAreaElement>('pasted').value }, 'Pasted log');
});
document.addEventListener('paste', ({ target, clipboardData }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
  const text = clipboardData?.getData('text');
  if (clipboardData?.files[0] !== undefined) showFiles([...clipboardData.files]);
  else if (text) show({ data: text }, 'Pasted log');
});

acceptDrops(document.body, () => true, showFiles);

byId('socket').addEventListener('submit', (event) => {
  event.preventDefault();
  // What the socket sent stays on show after it is closed.
  if (connect.textContent === 'Disconnect') {
    const selection = { run: viewer.selectedRun?.id, event: viewer.selectedEvent?.key };
    show({ data: viewer.trace });
    return viewer.select(selection);
  }
  show({ src: byId<HTMLInputElement>('socket-url').value }, 'Live events');
  viewer.reload();
});
viewer.addEventListener('trace-open', () => (connect.textContent = 'Disconnect'));
viewer.addEventListener('trace-close', () => (connect.textContent = 'Connect'));

theme.addEventListener('change', () => document.documentElement.style.setProperty('color-scheme', theme.value));
