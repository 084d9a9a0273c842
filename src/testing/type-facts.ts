import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** Each export of a built checkout's declarations, and each type that any field of one may have. */
export function typeFactsOf(checkout: string): string[] {
  const { exports } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8')) as {
    exports: { '.': { types: string } };
  };
  const entry = join(checkout, exports['.'].types);
  const program = ts.createProgram([entry], {
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2023.d.ts'],
    types: [],
    strict: true,
  });
  const checker = program.getTypeChecker();

  function factsOf(path: string, type: ts.Type, outer: readonly ts.Type[] = []): string[] {
    const within = (step: string, part: ts.Type): string[] => factsOf(path + step, part, [...outer, type]);
    if (outer.includes(type)) return [];
    const usual = type.flags & ts.TypeFlags.TypeParameter ? type.getDefault() : undefined;
    if (usual) return within('', usual);
    if (type.isUnion()) return type.types.flatMap((member) => within('', member));
    if (checker.isArrayLikeType(type)) return within('[]', type.getNumberIndexType() ?? type);
    if (type.getCallSignatures().length > 0) return [`${path} may be a function`];
    if (!(type.flags & ts.TypeFlags.StructuredType)) return [`${path} may be ${checker.typeToString(type)}`];
    const entries = type.getStringIndexType();
    return [
      ...type.getProperties().flatMap((field) => within(`.${field.name}`, checker.getTypeOfSymbol(field))),
      ...(entries ? within('.*', entries) : []),
    ];
  }

  const facts = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!)
    .flatMap((exported) => {
      const symbol = checker.getAliasedSymbol(exported);
      const isType = symbol.flags & ts.SymbolFlags.Type;
      const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
      return factsOf(exported.name, type);
    });
  return [...new Set(facts)];
}
