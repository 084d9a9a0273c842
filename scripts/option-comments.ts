import type { Plugin } from 'rollup';
import ts from 'typescript';
import { describeOption } from '../src/core/options.ts';

/** The value of a row's field, if its type is a literal. */
function readLiteral(row: ts.TypeLiteralNode, field: string): string | boolean | undefined {
  const type = row.members.filter(ts.isPropertySignature).find(({ name }) => name.getText() === field)?.type;
  if (!type || !ts.isLiteralTypeNode(type)) return undefined;
  const { literal } = type;
  return ts.isLiteralExpression(literal) ? literal.text : literal.kind === ts.SyntaxKind.TrueKeyword;
}

function formatComment(node: ts.Node): string | undefined {
  if (!ts.isPropertySignature(node) || !node.type || !ts.isTypeLiteralNode(node.type)) return undefined;
  const help = readLiteral(node.type, 'dataHelp') ?? readLiteral(node.type, 'help');
  if (typeof help !== 'string') return undefined;
  return `/** ${describeOption({ help, default: readLiteral(node.type, 'default') }, 'data')} */`;
}

/**
 * In the library's declarations, gives each row of a table of options its help as a doc comment.
 * The types of the options are mapped from the rows, so an editor shows these comments for them.
 */
export const optionComments: Plugin = {
  name: 'option-comments',
  renderChunk(code) {
    let commented = '';
    let copied = 0;
    function visit(node: ts.Node): void {
      const comment = formatComment(node);
      if (comment !== undefined) {
        const indent = code.slice(code.lastIndexOf('\n', node.getStart()), node.getStart());
        commented += code.slice(copied, node.getStart()) + comment + indent;
        copied = node.getStart();
      }
      node.forEachChild(visit);
    }
    visit(ts.createSourceFile('index.d.ts', code, ts.ScriptTarget.Latest, true));
    return commented + code.slice(copied);
  },
};
