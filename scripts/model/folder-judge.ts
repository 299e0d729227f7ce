// A judge that needs no provider. A request with no answer yet is written to FOLDER/<hash>.request.json.
// Have a model that has seen nothing else write its reply to FOLDER/<hash>.answer.json, and run the script again.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { JudgeError, type Judge } from '../../src/decisions/judge/judge.js';
import type { Question } from '../../src/decisions/judge/questions.js';

export class FolderJudge implements Judge {
  readonly model = 'exported';
  readonly usage = { requests: 0, inputTokens: 0, outputTokens: 0 };
  unanswered = 0;

  constructor(readonly folder: string) {
    mkdirSync(folder, { recursive: true });
  }

  ask<Answer>(question: Question, shape: v.GenericSchema<Answer>): Promise<Answer> {
    const request = JSON.stringify(question, null, 1);
    const stem = join(this.folder, createHash('sha256').update(request).digest('hex').slice(0, 8));
    if (existsSync(`${stem}.answer.json`))
      return Promise.resolve(v.parse(shape, JSON.parse(readFileSync(`${stem}.answer.json`, 'utf8'))));
    this.unanswered += 1;
    writeFileSync(`${stem}.request.json`, request);
    return Promise.reject(new JudgeError('it has not answered yet'));
  }
}
