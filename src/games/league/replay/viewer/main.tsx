import { render } from 'preact';
import { RECORDING_ID, VIEWER_ID, type Recording } from '../recording.ts';
import { watchFocus } from './focus.ts';
import { Printing } from './printing.ts';
import { Viewer } from './viewer.tsx';

const recording = JSON.parse(document.getElementById(RECORDING_ID)!.textContent) as Recording;
const root = document.getElementById(VIEWER_ID)!;

// A change of state would be drawn too late for Firefox, which prints as soon as its event returns.
function draw(printing: boolean): void {
  render(
    <Printing.Provider value={printing}>
      <Viewer recording={recording} />
    </Printing.Provider>,
    root,
  );
}

addEventListener('beforeprint', () => draw(true));
addEventListener('afterprint', () => draw(false));
watchFocus(root);
draw(false);
