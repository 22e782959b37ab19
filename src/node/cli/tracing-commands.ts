import type { Command } from 'commander';

export function addTracingCommands(_program: Command): void {}
