import type { JSX } from 'preact';
import type { RuleValues } from '../../../core/rule-table.ts';
import { counted } from '../../../core/wording.ts';
import { formatPage } from '../../../reports/page.tsx';
import type { Rulebook } from '../engine/rulebook.ts';
import type { LeagueInput } from '../vocabulary.ts';
import { record } from './record.ts';
import { RECORDING_ID, VIEWER_ID, type Recording } from './recording.ts';
import script from './viewer/main.tsx?script';
import mapStyle from './viewer/map.css?raw';
import pageStyle from './viewer/page.css?raw';
import panelsStyle from './viewer/panels.css?raw';
import piecesStyle from './viewer/pieces.css?raw';
import printStyle from './viewer/print.css?raw';
import rosterStyle from './viewer/roster.css?raw';

// Later rules override earlier ones, so the style for printing comes last.
const STYLE = pageStyle + mapStyle + piecesStyle + panelsStyle + rosterStyle + printStyle;

const TITLE = 'League of OOP replay';

function summarise({ stage, terrain, heroes, scenes }: Recording): string {
  const map = `${terrain.length} × ${terrain[0]!.length} map`;
  const rounds = counted(scenes.length - 1, 'round');
  return [`Stage ${stage}`, map, counted(heroes.length, 'hero', 'heroes'), rounds].join(' · ');
}

function ChangedRules({ rules }: { readonly rules: RuleValues }): JSX.Element | null {
  const changes = Object.entries(rules).map(([key, value]) => `${key}=${value}`);
  if (changes.length === 0) return null;
  return (
    <>
      <details class="off-paper">
        <summary>{counted(changes.length, 'changed rule')}</summary>
        <pre>{changes.join('\n')}</pre>
      </details>
      <p class="on-paper">Changed rules: {changes.join(', ')}</p>
    </>
  );
}

/**
 * Plays an input and writes the page that replays it: the recording as JSON, and the viewer that draws it.
 * The build bundles `viewer/` into a string through the `?script` import; see `scripts/script-imports.ts`.
 */
export function formatReplay(input: LeagueInput, rulebook: Rulebook, changedRules: RuleValues): string {
  const recording = record(input, rulebook);
  // Nothing is escaped inside a script element, where only a `<` could end it.
  const json = JSON.stringify(recording).replaceAll('<', '\\u003c');
  const body = (
    <>
      <header>
        <h1>{TITLE}</h1>
        <span class="muted">{summarise(recording)}</span>
        <ChangedRules rules={changedRules} />
      </header>
      <noscript>
        <p>The replay needs JavaScript. The game ends so:</p>
        <pre>{recording.results.join('\n')}</pre>
      </noscript>
      <div id={VIEWER_ID} />
      <script id={RECORDING_ID} type="application/json" dangerouslySetInnerHTML={{ __html: json }} />
    </>
  );
  return formatPage({ title: TITLE, body, style: STYLE, script });
}
