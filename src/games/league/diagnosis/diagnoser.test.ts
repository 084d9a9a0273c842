import { expect, it } from 'vitest';
import { parse } from '../testing.ts';
import { LeagueDiagnoser } from './diagnoser.ts';
import { failAll, interact, student, TOKENS, withRules, type StandIn } from './testing.ts';

const DUEL = '1 1\nD\n2\nK 0 0\nR 0 0\n1\n__\n';
const LONER = '1 1\nD\n1\nK 0 0\n1\n_\n';
const INPUTS = { duel: DUEL, loner: LONER };
const cases = Object.entries(INPUTS).map(([name, text]) => ({ name, script: parse(text), isForeign: false }));
const diagnoser = new LeagueDiagnoser({ changes: {}, options: { stage: 1 }, cases, comparison: TOKENS });

/** `onSuite` has failed both cases, and `onProbes` answers the probes. */
function explain(onSuite: StandIn, onProbes?: StandIn) {
  const outcome = { passed: [], failed: failAll(onSuite, INPUTS), canRun: onProbes !== undefined };
  return interact(diagnoser.explain(outcome), onProbes ?? onSuite);
}

const WEAK_KNIGHT = withRules({ 'knight.hp': 873 });
const FOUND = { set: { 'knight.hp': 873 }, reproduces: { cases: ['duel', 'loner'] } };

it('draws a finding from recorded outputs, and asks for no run', () => {
  const { result, inputs } = explain(WEAK_KNIGHT);
  expect(result).toMatchObject([FOUND]);
  expect([result[0]!.example, inputs]).toEqual([undefined, []]);
});

it('gives a change of the rules one finding, with an example, if the probes show it too', () => {
  expect(explain(WEAK_KNIGHT, WEAK_KNIGHT).result).toMatchObject([
    { ...FOUND, example: { input: expect.any(String) as string } },
  ]);
});

it('drops what the outputs suggest if a probe refutes it', () => {
  expect(explain(WEAK_KNIGHT, student()).result.filter(({ set }) => set)).toEqual([]);
});

it('keeps what the outputs establish if the probes fail', () => {
  const crashes: StandIn = () => ({ fault: 'crashed', reason: '', log: '' });
  expect(explain(WEAK_KNIGHT, crashes).result).toMatchObject([{ kind: 'crash' }, FOUND]);
});

it('tells a slip of text in recorded outputs that have other mistakes too', () => {
  const partly: StandIn = (input) => ({
    output: input === DUEL ? 'Kn 0 0 1 0 0\nR 0 0 2 0 0\n' : 'Kn 0 0 900 0 0\nR dead\n',
  });
  expect(explain(partly).result).toMatchObject([{ kind: 'text', cases: ['duel', 'loner'] }]);
});

it('calls a program right only if it gets every probe right', () => {
  const isRight = (program: StandIn) => interact(diagnoser.probe(), program).result.isRight;
  expect([student(), student('effect-per-hero'), student('twenty-cells')].map(isRight)).toEqual([
    true,
    false,
    false,
  ]);
});

it('gives a slip of text one finding, though both the probes and the outputs show it', () => {
  const misspells: StandIn = (input) => {
    const reply = student()(input);
    return 'output' in reply ? { output: reply.output.replace(/^K /gm, 'Kn ') } : reply;
  };
  expect(explain(misspells, misspells).result).toMatchObject([
    { kind: 'text', title: 'A line has "Kn" for "K".', reproduces: { cases: ['duel', 'loner'] } },
  ]);
});

it('shows a failed case as it is if the program passes it when it is run again', () => {
  const outcome = {
    passed: ['loner'],
    failed: [{ name: 'duel', verdict: 'timeout', output: undefined }],
    canRun: true,
  };
  expect(interact(diagnoser.explain(outcome), student()).result).toMatchObject([
    {
      title: 'The program does not finish in time on a game of 2 heroes, 1 round.',
      example: { input: DUEL },
      cases: ['duel'],
    },
  ]);
});
