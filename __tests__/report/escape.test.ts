import { expect, test } from 'vitest';
import MarkdownIt from 'markdown-it';
import { escapeProse } from '../../src/report/render/escape.js';
import { forAnyText } from '../helpers/any-text.js';

const markdown = new MarkdownIt({ html: true, linkify: true });

test('any quotation renders as text and code alone', () =>
  forAnyText((text) => {
    expect(markdown.render(`> ${escapeProse(text)}`).replace(/<\/?(blockquote|p|code)>/g, '')).not.toContain('<');
  }));
