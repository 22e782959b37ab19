import { weekend } from './weekend.ts';

console.log(await weekend());
