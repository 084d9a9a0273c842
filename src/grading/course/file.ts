import { dirname } from 'node:path';
import * as z from 'zod';
import { Fields, ruleValuesSchema, type Path } from '../../core/fields.ts';
import { besideFile, readText } from '../../core/files.ts';
import { isModulePath } from '../../core/game-input.ts';
import { InputError } from '../../core/input-error.ts';
import { buildShape, textSchema, type PathSchema } from '../../core/option-schemas.ts';
import { toDashed } from '../../core/options.ts';
import type { Setting } from '../../core/rule-table.ts';
import { readShard } from '../../core/shards.ts';
import { withLineFeeds } from '../../core/text-file.ts';
import { readYaml } from '../../core/yaml.ts';
import { COURSE_OPTIONS } from './options.ts';

export interface CourseFile {
  /** The options under their names in code, with paths that start at the working folder. */
  readonly options: Fields;
  readonly folder: string;
  readonly ruleFile: string | undefined;
  readonly settings: readonly Setting[];
}

/** A checker or a validator runs beside the course file, unless a flag names it. */
export const findJudgeFolders = (
  flags: { readonly checker?: string | undefined; readonly validator?: string | undefined },
  file: CourseFile | undefined,
): Record<'checkerFolder' | 'validatorFolder', string> => ({
  checkerFolder: flags.checker === undefined && file ? file.folder : '.',
  validatorFolder: flags.validator === undefined && file ? file.folder : '.',
});

/** A course file spells an option as its flag does, or as the library does. */
export function buildCourseSchema(path: PathSchema = textSchema): z.ZodObject {
  const options = Object.entries(buildShape(COURSE_OPTIONS, path));
  return z.strictObject({
    ...Object.fromEntries(
      options.flatMap(([name, schema]) => [
        [toDashed(name), schema],
        [name, schema],
      ]),
    ),
    game: z
      .union([z.string().refine((game) => !isModulePath(game)), path])
      .optional()
      .describe('A game, or the path of its module'),
    shard: z.string().optional().describe('Grade only part i of n, as i/n'),
    rules: z
      .union([path, ruleValuesSchema])
      .optional()
      .describe('The rules that the expected files were made with: a rule file, or the changes by key'),
    set: ruleValuesSchema.optional().describe('Changes of the rules by key, which win over rules'),
  });
}

/** The fields that a course file writes in a form of its own. */
const OWN_FIELDS = z.object({
  rules: z.union([z.string(), ruleValuesSchema]).optional(),
  set: ruleValuesSchema.optional(),
  shard: z.string().optional(),
});

/** Adds a hint where YAML took the brace of an unquoted placeholder, such as `{input}`, for its own syntax. */
function readCourseYaml(file: string): Fields {
  const source = withLineFeeds(readText(file));
  try {
    return readYaml(source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const line = source.text.split('\n')[(error.place?.line ?? 0) - 1];
    const [placeholder] = line?.match(/\{\w+\}/) ?? [];
    if (placeholder === undefined) throw error;
    throw new InputError(`${error.reason}; put a value that holds ${placeholder} in quotes`, error.place);
  }
}

export function readCourseFile(file: string): CourseFile {
  const fields = readCourseYaml(file);
  const path = textSchema.transform((named) => besideFile(file, named));
  const data = fields.read(buildCourseSchema(path));
  const { rules, set, shard: part } = OWN_FIELDS.parse(data);
  const shard = part === undefined ? undefined : readShard(part, fields.placeOf(['shard']));
  const findSpelling = (name: string): string => (name in data ? name : toDashed(name));
  const names = Object.keys(COURSE_OPTIONS);
  const twice = names.find((name) => name !== toDashed(name) && name in data && toDashed(name) in data);
  if (twice !== undefined)
    throw new InputError(`${twice} is also given as ${toDashed(twice)}`, fields.placeOf([twice], 'key'));

  const options = { ...Object.fromEntries(names.map((name) => [name, data[findSpelling(name)]])), shard };
  const spelt = ([name, ...rest]: Path): Path => [findSpelling(String(name)), ...rest];
  return {
    options: new Fields(options, (at, part) => fields.placeOf(spelt(at), part)),
    folder: dirname(file),
    ruleFile: typeof rules === 'string' ? rules : undefined,
    settings: [
      ...(typeof rules === 'string' ? [] : fields.settingsAt(['rules'], rules)),
      ...fields.settingsAt(['set'], set),
    ],
  };
}
