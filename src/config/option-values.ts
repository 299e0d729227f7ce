// Validates the values of command-line flags and of the Action's inputs.
import { InputError } from '../core/errors.js';
import { code } from '../core/text/format.js';

export function oneOf<Choice extends string>(name: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value.toLowerCase());
  if (choice === undefined) throw new InputError(`${name} cannot be ${code(value)}. Use one of ${choices.join(', ')}.`);
  return choice;
}

export function positiveInteger(name: string, value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value))
    throw new InputError(`${name} cannot be ${code(value)}. Use a whole number above 0, in digits.`);
  return Number(value);
}
