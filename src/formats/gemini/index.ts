// The Gemini API: https://ai.google.dev/api/generate-content
import { asList, isObject } from '../../json/values.ts';
import type { Format } from '../../read/format.ts';
import { conversationFormat } from '../conversation/format.ts';
import { AdkReader } from './adk.ts';
import { CliSessionReader } from './cli-session.ts';
import { CliStreamReader } from './cli-stream.ts';
import { geminiDetector } from './detect.ts';
import { CandidateStream } from './stream.ts';

export const gemini: Format = conversationFormat(geminiDetector, {
  historyIn: (response) =>
    asList(response.automatic_function_calling_history ?? response.automaticFunctionCallingHistory),
  openStream: (run) => new CandidateStream(run),
  createOwnReader(chats, builder) {
    const adk = new AdkReader(chats, builder);
    const cli = new CliSessionReader(chats, builder);
    const stream = new CliStreamReader(chats, builder);
    return {
      read: (record) => stream.read(record) || (isObject(record) && (adk.read(record) || cli.read(record))),
      end: () => adk.end(),
    };
  },
});
