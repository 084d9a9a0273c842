import type { ComponentChildren } from 'preact';
import { render } from 'preact-render-to-string';
import sharedStyle from './page.css?raw';

export interface Page {
  readonly title: string;
  readonly body: ComponentChildren;
  /** The page's own CSS, after the shared style. */
  readonly style?: string;
  /** The page's own code. Users' text reaches it through the markup, never through here. */
  readonly script?: string;
}

const OFFLINE = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/** One self-contained HTML file. JSX escapes all text, and the content policy keeps the page off the network. */
export function formatPage({ title, body, style = '', script }: Page): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={OFFLINE} />
        <link rel="icon" href="data:," />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: sharedStyle + style }} />
      </head>
      <body>
        <main>{body}</main>
        {script !== undefined && <script dangerouslySetInnerHTML={{ __html: script }} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${render(page)}\n`;
}
