import { isSkippedFile, SKIPPED_FOLDERS } from '../read/folders.ts';

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives only the next hundred or so.
  for (;;) {
    const page = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (page.length === 0) return entries;
    entries.push(...page);
  }
}

/** Every file that was dropped, those in folders named by their paths. Call it inside the `drop` handler. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const files: File[] = [];
  const pending: FileSystemEntry[] = [];
  for (const item of transfer.items) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) pending.push(entry);
    else if (file !== null) files.push(file);
  }
  // The loop also visits what it appends.
  for (const entry of pending) {
    if (entry.isFile) {
      if (isSkippedFile(entry.name)) continue;
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push(new File([file], entry.fullPath.slice(1)));
    } else if (!SKIPPED_FOLDERS.includes(entry.name)) {
      for (const child of await entriesOf(entry as FileSystemDirectoryEntry)) pending.push(child);
    }
  }
  return files;
}
