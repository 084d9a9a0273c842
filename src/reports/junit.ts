import junit from 'junit-report-builder';
import { printable } from './printable.ts';

export interface TestResult {
  readonly name: string;
  /** A failure is a fault of what was tested; an error is a fault of the test run. */
  readonly fault?:
    { readonly kind: 'failure' | 'error'; readonly message: string; readonly detail: string } | undefined;
}

/** The builder splits its CDATA section at the first `]]>` only, and a second would end it. */
function escapeCdata(text: string): string {
  const first = text.indexOf(']]>');
  return text.replaceAll(']]>', (end, at) => (at === first ? end : ']]]]><![CDATA[>'));
}

export function formatJUnit(suiteName: string, results: readonly TestResult[]): string {
  // The package's types describe a default export, where its code assigns `module.exports`.
  const report = (junit as unknown as typeof junit.default).newBuilder();
  const suite = report.testSuite().name(printable(suiteName));
  for (const { name, fault } of results) {
    const test = suite.testCase().className(printable(suiteName)).name(printable(name));
    if (fault?.kind === 'failure')
      test.failure(printable(fault.message)).stacktrace(escapeCdata(printable(fault.detail)));
    if (fault?.kind === 'error')
      test.error(printable(fault.message), undefined, escapeCdata(printable(fault.detail)));
  }
  // The builder counts skipped tests on the root too, where the common schema (Jenkins's junit-10.xsd) has no such field.
  return `${report.build().replace(/(<testsuites [^>]*) skipped="0"/, '$1')}\n`;
}
