import { codeOf, stemOf, type Source } from '../language.ts';

/** What a Java source declares, as far as that can be told without compiling it. */
export interface Unit {
  readonly source: Source;
  /** Without comments and literals. */
  readonly code: string;
  /** The folders that its package stands for: `game/heroes/`. */
  readonly folder: string;
  /** The name that its file must have, without `.java`. */
  readonly name: string;
  /** Its top-level types. */
  readonly types: readonly string[];
  /** The binary name of its first class with a main method: `game.Main`. */
  readonly mainClass: string | undefined;
}

const TOKENS =
  /[{};]|\bpublic\b|(?<![.\w$])(?:class|interface|enum|record)\s+([\p{L}_$][\p{L}\p{N}_$]*)|\bvoid\s+main\s*\(([^)]*)\)/gu;
const MAIN_PARAMETER = /^[^,]*\bString\b[^,]*(\[|\.\.\.)[^,]*$/;

export function unitOf(source: Source): Unit {
  const code = codeOf(source.text);
  const inPackage = /(?<![\w$])package\s+([^;{]+);/.exec(code)?.[1]?.match(/[\p{L}\p{N}_$]+/gu) ?? [];
  const stem = stemOf(source.path);
  const types: string[] = [];
  /** For each open brace, the type that it begins. */
  const open: (string | undefined)[] = [];
  let [isPublic, name] = [false, stem];
  let [declared, main]: (string | undefined)[] = [];
  for (const [token, type, parameters] of code.matchAll(TOKENS)) {
    if (token === 'public') {
      isPublic = true;
    } else if (type !== undefined) {
      declared = type;
      if (open.length === 0) types.push(type);
      if (open.length === 0 && isPublic) name = type;
    } else if (parameters !== undefined) {
      // Since Java 25 a main needs neither parameters nor a class around it.
      const isMain = MAIN_PARAMETER.test(parameters) || parameters.trim() === '';
      if (isMain && !open.includes(undefined)) main ??= open.join('$') || stem;
    } else {
      if (token === '{') open.push(declared);
      if (token === '}') open.pop();
      [declared, isPublic] = [undefined, false];
    }
  }
  const folder = inPackage.map((part) => `${part}/`).join('');
  return { source, code, folder, name, types, mainClass: main && [...inPackage, main].join('.') };
}
