/** The modules that run inside a traced program, each an entry of the package. */
export const NODE_ENTRIES: string[] = [];
