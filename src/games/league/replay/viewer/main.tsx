import { render } from 'preact';
import { RECORDING_ID, VIEWER_ID, type Recording } from '../recording.ts';
import { watchFocus } from './focus.ts';
import { PrintingProvider } from './printing.tsx';
import { Viewer } from './viewer.tsx';

const recording = JSON.parse(document.getElementById(RECORDING_ID)!.textContent) as Recording;
const root = document.getElementById(VIEWER_ID)!;
watchFocus(root);
render(
  <PrintingProvider>
    <Viewer recording={recording} />
  </PrintingProvider>,
  root,
);
