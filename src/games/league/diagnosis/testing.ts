import type { Interaction, ProgramReply } from '../../../core/diagnosis.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import { toOutputComparison } from '../../../grading/diagnosis/sessions.ts';
import { play, type MISTAKES } from '../../../testing/student.mjs';
import { LeagueReference } from '../assignment/reference.ts';
import { parse } from '../testing.ts';
import type { FailedGame } from './causes/cases.ts';

export type StandIn = (input: string) => ProgramReply;

export const TOKENS = toOutputComparison('tokens');
export const EXACT = toOutputComparison('exact');

/** A program that shares no code with `sim`, and has these mistakes. */
export const student =
  (...mistakes: (keyof typeof MISTAKES)[]): StandIn =>
  (input) => {
    try {
      return { output: play(input, mistakes) };
    } catch (error) {
      return { fault: 'crashed', reason: 'The program exited with status 1.', log: String(error) };
    }
  };

export function withRules(changes: RuleValues): StandIn {
  const reference = new LeagueReference(changes);
  return (input) => ({ output: reference.play(parse(input)) });
}

/** Takes every one of these inputs for a failed case. */
export const failAll = (program: StandIn, inputs: Record<string, string>): FailedGame[] =>
  Object.entries(inputs).map(([name, input]) => {
    const reply = program(input);
    return {
      name,
      script: parse(input),
      ...('fault' in reply ? { verdict: reply.fault, output: undefined } : { verdict: 'wrong', ...reply }),
    };
  });

/** Answers all that a session asks, and gives its result with the inputs that it asked for. */
export function interact<Result>(session: Interaction<Result>, program: StandIn) {
  const inputs: string[] = [];
  let answer = session.next();
  for (; !answer.done; answer = session.next(program(answer.value))) inputs.push(answer.value);
  return { result: answer.value, inputs };
}
