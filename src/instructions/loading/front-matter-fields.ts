// Front matter is often not valid YAML, and agents accept it anyway: `globs: *.ts` works in Cursor.
import type { Document } from '../../core/text/document.js';
import { rawField } from '../../core/text/front-matter.js';
import { splitGlobs } from '../../core/text/globs.js';

/** A field that holds free text: its YAML value if that is a string, or else whatever is written after `key:`. */
export function textField(document: Document, key: string): string | undefined {
  const value = document.frontMatter().data[key];
  return typeof value === 'string' ? value : rawField(document.frontMatterLines(), key);
}

/** What is written after `key:`, without quotes or a `# comment`. Empty if there is no such field. */
export function unquotedField(document: Document, key: string): string {
  const written = rawField(document.frontMatterLines(), key) ?? '';
  return written.replace(/(^|\s)#.*|["']/g, '').trim();
}

/** The globs in a field, whether they are written `a, b` or `[a, b]`, or as a list with one to a line. */
export function globsField(document: Document, key: string): string[] {
  return splitGlobs(unquotedField(document, key).replace(/^\[(.*)\]$/, '$1'));
}
