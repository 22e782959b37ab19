// The JSON Schemas that a log declares for its tools, in a request or in the attributes of a span.
import { parseEmbeddedJson } from '../../json/parse.ts';
import { asList, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import type { ToolCallEvent } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';

export type Schemas = Map<string, JsonObject>;

const decoded = (value: unknown): unknown => (typeof value === 'string' ? parseEmbeddedJson(value) : value);

function addDeclaration(schemas: Schemas, entry: unknown): void {
  const outer = asObject(decoded(entry));
  const tool = asObject(outer?.function ?? outer?.toolSpec) ?? outer;
  if (tool === undefined) return;
  const { parameters, input_schema, inputSchema, parametersJsonSchema, parameters_json_schema } = tool;
  const schema = asObject(
    decoded(parametersJsonSchema ?? parameters_json_schema ?? parameters ?? input_schema ?? inputSchema),
  );
  if (typeof tool.name === 'string' && schema !== undefined) schemas.set(tool.name, asObject(schema.json) ?? schema);
}

function addList(schemas: Schemas, list: unknown): void {
  for (const entry of isObject(list) ? [list] : asList(decoded(list))) {
    const { functionDeclarations, function_declarations } = asObject(entry) ?? {};
    for (const each of asList(functionDeclarations ?? function_declarations ?? [entry])) addDeclaration(schemas, each);
  }
}

function addRequest(schemas: Schemas, request: unknown): void {
  const { tools, functions, tool_definitions, toolConfig, config, agent } = asObject(request) ?? {};
  const nested = asObject(toolConfig)?.tools ?? asObject(config)?.tools ?? asObject(agent)?.tool_definitions;
  addList(schemas, tools ?? functions ?? tool_definitions ?? nested);
}

function addAttributes(schemas: Schemas, attributes: JsonObject): void {
  addList(schemas, attributes['gen_ai.tool.definitions'] ?? attributes['ai.prompt.tools']);
  for (let index = 0; ; index++) {
    const name = asString(attributes[`llm.request.functions.${index}.name`]);
    const parameters = attributes[`llm.request.functions.${index}.parameters`];
    const entry = name === undefined ? attributes[`llm.tools.${index}.tool.json_schema`] : { name, parameters };
    if (entry === undefined) return;
    addDeclaration(schemas, entry);
  }
}

/** Finds the schema that held for a call: that of the model call which made it, or else the run's. */
export function schemaFinder(run: Run): (call: ToolCallEvent) => JsonObject | undefined {
  const ofRun: Schemas = new Map();
  addRequest(ofRun, run.meta);
  let latest: { span: number; schemas: Schemas } | undefined;
  return ({ name, span }) => {
    if (span !== undefined && span !== latest?.span) {
      const event = run.events[span];
      latest = { span, schemas: new Map() };
      if (event?.kind === 'span' && event.type === 'model') {
        addRequest(latest.schemas, event.input);
        addAttributes(latest.schemas, event.attributes ?? {});
      }
    }
    return (span === undefined ? undefined : latest?.schemas.get(name)) ?? ofRun.get(name);
  };
}
