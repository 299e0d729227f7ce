// The section model's arithmetic: one logistic regression for each label, with the results scaled to add up to one.
import { sum } from '../../core/collections.js';
import type { Features } from './features.js';

/** By label, the weight of each feature. */
export type Weights<Label extends string = string> = Record<Label, Partial<Record<string, number>>>;

export function chancesOf<Label extends string>(features: Features, weights: Weights<Label>): Record<Label, number> {
  const chances = Object.entries<Weights[string]>(weights).map(([label, own]) => {
    const score = (own.bias ?? 0) + sum(features, ([name, value]) => (own[name] ?? 0) * value);
    return [label, 1 / (1 + Math.exp(-score))] as const;
  });
  const total = sum(chances, ([, chance]) => chance);
  return Object.fromEntries(chances.map(([label, chance]) => [label, chance / total])) as Record<Label, number>;
}

export function likeliest<Label extends string>(chances: Record<Label, number>): Label {
  return (Object.keys(chances) as Label[]).reduce((best, label) => (chances[label] > chances[best] ? label : best));
}
