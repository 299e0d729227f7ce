// What goes to the runner itself: the log, annotations, the job summary and outputs. None of it needs a token.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as core from '@actions/core';
import picocolors from 'picocolors';
import { messageOf } from '../core/errors.js';
import { code, oneLine, shorten } from '../core/text/format.js';
import { needsAction, SEVERITIES, type Finding } from '../report/findings.js';
import { withoutCommands } from '../report/render/escape.js';
import { renderJson } from '../report/render/json.js';
import type { RepositoryLinks } from '../report/render/links.js';
import { renderMarkdown } from '../report/render/markdown.js';
import { renderSarif } from '../report/render/sarif.js';
import { inOneParagraph } from '../report/render/summary.js';
import { renderText } from '../report/render/text.js';
import type { Report } from '../report/report.js';

// GitHub takes a summary of up to 1 MiB, shows 10 annotations of each severity, and cuts long ones.
const MAX_SUMMARY_BYTES = 1_000_000;
const ANNOTATIONS_PER_SEVERITY = 10;
const MAX_ANNOTATION_CHARACTERS = 4_000;

export async function reportToRunner(report: Report, links: RepositoryLinks): Promise<void> {
  core.info(withoutCommands(renderText(report, picocolors.createColors(false))));
  core.setOutput('verdict', report.verdict);
  core.setOutput('waived', report.findings.filter((finding) => finding.waived !== null).length);
  for (const severity of SEVERITIES) {
    const findings = report.findings.filter((finding) => needsAction(finding) && finding.severity === severity);
    core.setOutput(`${severity}s`, findings.length);
    findings.slice(0, ANNOTATIONS_PER_SEVERITY).forEach(annotate);
  }
  await tryToWrite('the report files', () => {
    const folder = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'cold-start-'));
    writeOutputFile('report-path', join(folder, 'report.json'), renderJson(report));
    writeOutputFile('sarif-path', join(folder, 'report.sarif'), renderSarif(report));
  });
  await writeSummary(renderMarkdown(report, { links, maxBytes: MAX_SUMMARY_BYTES }));
}

/** `cause` is one line of Markdown. */
export async function reportCouldNotCheck(cause: string): Promise<void> {
  core.error(withoutCommands(`Cold Start could not check this pull request. ${oneLine(cause)}`));
  core.setOutput('verdict', 'error');
  await writeSummary(`### ❔ Cold start: could not check\n\n${cause}\n`);
}

function annotate(finding: Finding): void {
  core[finding.severity](withoutCommands(shorten(inOneParagraph(finding, code), MAX_ANNOTATION_CHARACTERS)), {
    title: `Cold Start: ${finding.id}`,
    file: finding.path === null ? undefined : withoutCommands(oneLine(finding.path)),
    startLine: finding.line ?? undefined,
  });
}

function writeOutputFile(output: string, path: string, content: string): void {
  writeFileSync(path, content);
  core.setOutput(output, path);
}

function writeSummary(markdown: string): Promise<void> {
  return tryToWrite('the job summary', () => core.summary.addRaw(markdown).write());
}

/** A file that cannot be written is logged, and does not change the verdict. */
async function tryToWrite(what: string, write: () => unknown): Promise<void> {
  try {
    await write();
  } catch (error) {
    core.info(withoutCommands(`Could not write ${what}: ${oneLine(messageOf(error))}`));
  }
}
