import { render } from 'preact';
import { RECORDING_ID, VIEWER_ID, type Recording } from '../recording.ts';
import { Viewer } from './viewer.tsx';

const recording = JSON.parse(document.getElementById(RECORDING_ID)!.textContent) as Recording;
render(<Viewer recording={recording} />, document.getElementById(VIEWER_ID)!);
