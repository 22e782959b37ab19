export { diffOf } from '../view/files/file-diff.ts';
export { FileList } from '../view/files/file-list.ts';
