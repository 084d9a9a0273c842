import { describe, expect, it } from 'vitest';
import { memoryHost } from '../../../testing/host.ts';
import { SIDE_FILES } from './side-files.ts';

function inspect(option: string, text: string) {
  const host = memoryHost();
  const sideFile = SIDE_FILES.find((file) => file.option === option)!;
  return { text: sideFile.inspect({ name: 'mine', text }, host, []), warnings: host.warnings };
}

describe('inspecting', () => {
  it.each(SIDE_FILES)('the standard $option finds nothing to warn of', ({ option, standard }) => {
    expect(inspect(option, standard.text).warnings).toEqual([]);
  });

  it('a map shows it, with the way to the Market', () => {
    expect(inspect('map', 'nook 2 CC NM').text).toBe(
      'nook: 2 by 2 blocks\n\ncc\nnm\n\nThe party starts on (0,0). The Market is at (1,1), 2 moves away.\n',
    );
  });

  it('a catalogue lists its items, and warns of what the standard kit would miss', () => {
    const { text, warnings } = inspect('armours', 'id,price,level,protection\nRag,0,1,1\nmail,90,2,7');
    expect(text.split('\n').map((line) => line.split(/ {2,}/))).toEqual([
      ['id', 'price', 'level', 'protection', 'on sale'],
      ['rag', '0', '1', '1', 'no'],
      ['mail', '90', '2', '7', 'yes'],
      [''],
      ['2 armours'],
      [''],
    ]);
    expect(warnings).toEqual([expect.stringMatching(/^mine: the starting kit holds "pot_lid"/)]);
  });
});
