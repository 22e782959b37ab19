import { tryParseJson } from '../../../json/parse.ts';
import type { JsonObject } from '../../../json/values.ts';
import { entryOf } from '../../../model/maps.ts';
import { resultOf } from '../../activity/outcomes.ts';
import { schemaFinder } from '../declared-tools.ts';
import { subjectOf, unlessRecovered } from '../failures.ts';
import type { FindingRule, SchemaChecker } from '../types.ts';

/** How runtimes say so themselves, in logs that do not hold the schemas. */
const REJECTED =
  /^(?:<tool_use_error>)?(?:InputValidationError|failed to parse function arguments|An error occurred while parsing tool arguments|(?:AI_)?InvalidTool(?:Input|Arguments)Error|Invalid input for tool|params must have required property)/;

export const invalidArguments = (checkerOf: SchemaChecker): FindingRule => ({
  name: 'invalid_arguments',
  severity: 'medium',
  description: "arguments that are not JSON, or that break the tool's declared schema",
  *check({ run, calls }) {
    const schemaOf = schemaFinder(run);
    const checkers = new Map<JsonObject, ReturnType<typeof checkerOf>>();
    for (const call of calls) {
      const { args, key } = call;
      const result = resultOf(run, call);
      // Arguments may still be arriving, and those that were cut off have a rule of their own.
      if (result === undefined && (run.status === 'running' || call.note === 'cut off')) continue;
      const schema = schemaOf(call);
      // Some tools take free text, so text counts only where it was meant as JSON.
      const isBroken =
        typeof args === 'string' &&
        (schema !== undefined || /^\s*\{\s*(?:["']|\w+ ?:|$)/.test(args)) &&
        tryParseJson(args) === undefined;
      const problem = isBroken || schema === undefined ? undefined : entryOf(checkers, schema, checkerOf)(args);
      const isRejected = result?.isError === true && REJECTED.test(result.text);
      if (!isBroken && problem === undefined && !isRejected) {
        yield undefined;
        continue;
      }
      yield {
        severity: unlessRecovered(result),
        message: `${subjectOf(call)} was called with arguments that ${isBroken ? 'are not valid JSON' : 'break its schema'}.`,
        evidence: problem,
        quoted: isBroken ? key : problem === undefined ? result?.key : undefined,
        events: result === undefined ? [key] : [key, result.key],
      };
    }
  },
});
