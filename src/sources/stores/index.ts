// The entry `traceglass/stores`.
export { StoreError } from './api.ts';
export { jaegerStore } from './jaeger.ts';
export { langfuseStore } from './langfuse.ts';
export type {
  JaegerOptions,
  LoadRunOptions,
  RunPage,
  RunStore,
  RunSummary,
  SearchOptions,
  StoreDescription,
  StoreOptions,
} from './store.ts';
