import * as z from 'zod';
import { ruleValuesSchema } from '../core/fields.ts';
import type { Game } from '../core/game.ts';
import type { Rule } from '../core/rule-table.ts';
import { FORMAT_VERSION } from '../core/version.ts';

export const formatJson = (report: object): string =>
  `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...report }, null, 2)}\n`;

type JsonSchema = z.core.JSONSchema.JSONSchema;

function buildRuleSchema(rule: Rule): JsonSchema {
  const common = { description: rule.description, default: rule.default };
  if (rule.kind === 'choice') return { ...common, enum: [...rule.choices] };
  return {
    ...common,
    type: rule.kind === 'whole' ? 'integer' : 'number',
    minimum: rule.min,
    maximum: rule.max,
  };
}

/** The schema of some fields, listing the game's rule keys so that editors offer them. `isClosed` forbids other keys. */
function buildFieldsSchema(game: Game, fields: z.ZodObject, isClosed: boolean): JsonSchema {
  const properties = Object.fromEntries(
    [...game.rules.rules].map(([key, rule]) => [key, buildRuleSchema(rule)]),
  );
  const { moreKeys } = game.rules;
  const closure = {
    additionalProperties: false,
    ...(moreKeys && { patternProperties: { [moreKeys.source]: { type: ['number', 'string'] } } }),
  };
  const schema = z.toJSONSchema(fields.extend({ $schema: z.string().optional() }), {
    target: 'draft-7',
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema === ruleValuesSchema) Object.assign(jsonSchema, { properties, ...(isClosed && closure) });
    },
  });
  delete schema.$schema;
  return schema;
}

const formatSchema = (title: string, schema: JsonSchema): string =>
  `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', title, ...schema }, null, 2)}\n`;

/** The JSON Schema of a file that does not name its game. Editors offer the rules of the `usual` game. */
export const formatOpenSchema = (title: string, fields: z.ZodObject, usual: Game): string =>
  formatSchema(title, buildFieldsSchema(usual, fields, false));

/** The JSON Schema of a file whose `game` field picks its other fields. With a `usual` game, `game` is optional. */
export function formatJsonSchema(
  title: string,
  shapes: ReadonlyMap<Game, z.ZodObject>,
  usual?: Game,
): string {
  return formatSchema(title, {
    type: 'object',
    properties: {
      game: { description: 'The game to play', enum: [...shapes.keys()].map(({ name }) => name) },
    },
    required: usual ? [] : ['game'],
    allOf: [...shapes].map(([game, fields]) => ({
      if: { properties: { game: { const: game.name } }, required: game === usual ? [] : ['game'] },
      then: buildFieldsSchema(game, fields, true),
    })),
  });
}
