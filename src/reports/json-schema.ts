import * as z from 'zod';
import { ruleValuesSchema } from '../core/fields.ts';
import type { Game } from '../core/game.ts';
import type { Rule } from '../core/rule-table.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

function ruleSchema(rule: Rule): JsonSchema {
  const common = { description: rule.description, default: rule.default };
  if (rule.kind === 'choice') return { ...common, enum: [...rule.choices] };
  return {
    ...common,
    type: rule.kind === 'whole' ? 'integer' : 'number',
    minimum: rule.min,
    maximum: rule.max,
  };
}

/** Fields, with the keys of a game's rule table spelled out so that editors offer them. `isClosed` allows no others. */
function fieldsSchema(game: Game, fields: z.ZodObject, isClosed: boolean): JsonSchema {
  const properties = Object.fromEntries([...game.rules.rules].map(([key, rule]) => [key, ruleSchema(rule)]));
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

/** The JSON Schema of a file that does not name its game. Editors offer the rules of the `usual` one. */
export const formatOpenSchema = (title: string, fields: z.ZodObject, usual: Game): string =>
  formatSchema(title, fieldsSchema(usual, fields, false));

/** The JSON Schema of a file whose `game` field picks its other fields. With a `usual` game, that may be left out. */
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
      then: fieldsSchema(game, fields, true),
    })),
  });
}
