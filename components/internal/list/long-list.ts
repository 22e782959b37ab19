// What only a list too long to lay out whole needs, and a page of short ones never fetches.
export { virtualize } from '@lit-labs/virtualizer/virtualize.js';
export { RowLayout } from './row-layout.ts';
export { ScaledWheel } from './wheel.ts';
