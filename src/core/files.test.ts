import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { workspace } from '../testing/command.ts';
import { makeFolder, writeText } from './files.ts';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

describe('making a folder', () => {
  it('makes those above it too, and takes one that is there', () => {
    const place = workspace({ file: '' });
    makeFolder(place.path('a/b/c/'));
    makeFolder(place.path('a/b'));
    expect(fs.readdirSync(place.path('a/b'))).toEqual(['c']);
    expect(() => makeFolder(place.path('file'))).toThrow('a file is in the way');
  });

  it('names a read-only disk, which a recursive mkdir calls a missing folder', () => {
    const place = workspace();
    vi.spyOn(fs, 'mkdirSync').mockImplementation((_, options) => {
      throw Object.assign(new Error(), { code: options ? 'ENOENT' : 'EROFS', syscall: 'mkdir' });
    });
    syncBuiltinESMExports();
    expect(() => makeFolder(place.path('a/b'))).toThrow('cannot write: the disk is read-only');
  });
});

describe('writing a file', () => {
  it('flushes the whole new text while the old file still stands', () => {
    const place = workspace({ out: 'old' });
    const flushes: unknown[] = [];
    vi.spyOn(fs, 'fsyncSync').mockImplementation((draft) => {
      flushes.push({ bytes: fs.fstatSync(draft).size, out: place.read('out') });
    });
    writeText(place.path('out'), 'newer');
    expect(flushes).toEqual([{ bytes: 5, out: 'old' }]);
    expect(place.read('out')).toBe('newer');
  });

  it('keeps the old file, and no draft, when the flush fails', () => {
    const place = workspace({ out: 'old' });
    vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {
      throw Object.assign(new Error(), { code: 'ENOSPC', syscall: 'fsync' });
    });
    expect(() => writeText(place.path('out'), 'newer')).toThrow('cannot write: the disk is full');
    expect(fs.readdirSync(place.folder)).toEqual(['out']);
    expect(place.read('out')).toBe('old');
  });

  it('does not wait for the disk when it replaces nothing', () => {
    const place = workspace();
    const flush = vi.spyOn(fs, 'fsyncSync');
    writeText(place.path('out'), 'new');
    expect(flush).not.toHaveBeenCalled();
    expect(place.read('out')).toBe('new');
  });
});
