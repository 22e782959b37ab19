// The `blackbox.jsonl` of a recorded session: https://github.com/im-anishraj/noctograph/blob/main/packages/core/src/events.ts
import { deleteWhere } from '../../model/maps.ts';
import type { Format } from '../../read/format.ts';
import { blackboxDetector, isEvent } from './detect.ts';
import { Recording } from './recording.ts';

export const blackbox: Format = {
  ...blackboxDetector,
  createReader(builder) {
    const recordings = new Map<string, Recording>();
    return {
      read(record): boolean {
        if (!isEvent(record)) return false;
        const { sessionId: id } = record;
        let recording = recordings.get(id);
        if (recording === undefined) recordings.set(id, (recording = new Recording(builder.startRun('blackbox', id))));
        recording.read(record, record.type, record.payload);
        return true;
      },
      prune: () => deleteWhere(recordings, ({ isDropped }) => isDropped),
    };
  },
};
