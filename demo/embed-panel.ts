import type { TraceViewer } from '../components/index.ts';
import { viewThatSuits } from '../src/view/suitable-view.ts';
import { byId } from './dom.ts';
import { snippetOf } from './snippet.ts';

const FEEDBACK_TIME = 1600;
/** Stands in for a log that has no address. */
const OWN_FILE = 'run.json';

/** Keeps the snippet in step with the viewer, and lets it be copied. */
export function followWithSnippet(viewer: TraceViewer): void {
  const code = byId('snippet');
  const scope = byId<HTMLSelectElement>('scope');
  const copy = byId('copy');
  const note = byId('snippet-note');

  const draw = (): void => {
    const { src, selectedRun: run, trace, theme } = viewer;
    const snippet = snippetOf({
      src: src ?? OWN_FILE,
      run: (trace?.runs.length ?? 0) > 1 ? run?.id : undefined,
      view: viewer.view ?? (run ? viewThatSuits(run) : 'sequence'),
      theme,
      isAlone: scope.value === 'alone',
    });
    const text = snippet.map((piece) => (typeof piece === 'string' ? piece : piece.textContent)).join('');
    // Redrawing the same text would take away the reader's selection in it.
    if (text !== code.textContent) code.replaceChildren(...snippet);
    note.textContent = src === undefined ? `Save your log as ${OWN_FILE} beside the page.` : 'Paste it into any page.';
  };
  viewer.addController({ hostUpdated: draw });
  scope.addEventListener('change', draw);

  const copySnippet = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      copy.textContent = 'Copied';
    } catch {
      // The browser allows no copying here, so the reader is left one key press from it.
      getSelection()?.selectAllChildren(code);
      copy.textContent = 'Selected';
    }
    setTimeout(() => (copy.textContent = 'Copy'), FEEDBACK_TIME);
  };
  copy.addEventListener('click', () => void copySnippet());
}
