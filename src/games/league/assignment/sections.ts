const HEADING = /^\s*~~\s*(?:Round\s*(\d+)|Results)\s*~~\s*$/;

/** Stage 1 has no headings, as all of its output is results. */
export function sectionOf(output: string, line: number): string {
  const heading = output.split('\n', line).findLast((text) => HEADING.test(text));
  const round = heading && HEADING.exec(heading)![1];
  return round ? `round ${round}` : 'the results';
}
