// The page before a game: its mode, entrants, options and dice.

import { optionFields } from './cells.js';
import { button, labelled, problemList, textBox, tick } from './controls.js';
import { h } from './dom.js';
import { entrantFields, filledIn, formOf, lineupOf, modeField, resets } from './lineup.js';
import { opponent, opponentField } from './opponent.js';
import { app, kept, sets } from './store.js';
import { capital, say, t } from './words.js';

/** Returns the changes to the rules that the next game has. */
export function edits() {
  const { setup, trial } = kept();
  const options = Object.entries(setup.options).filter(([path]) => app.rules.ruletext?.options?.some((option) => option.path === path));
  return { ...(setup.tried ? trial.edits : {}), ...Object.fromEntries(options) };
}

/** Returns the part of the form that says what game it is. */
function game() {
  return { ...filledIn(kept().setup), sets: sets(edits()) };
}

/** Returns the form as the server takes it. */
export function request() {
  const { setup } = kept();
  return { ...game(), ...opponent(), referee: setup.referee, dice: setup.dice, seed: setup.seed };
}

/**
 * @param {object} page
 * @param {Problem[]} page.refusals
 * @param {() => void} page.edited
 * @param {() => void} page.start
 * @param {(() => void) | false} page.back to the game in progress
 * @param {Child} page.games
 */
export function setupView({ refusals, edited, start, back, games }) {
  const { setup } = kept();
  const { ruletext } = app.rules;
  const form = formOf(setup);
  const backButton = back && button(t('back'), back, { id: 'back' });
  if (!ruletext || !form) return backButton;
  const fresh = !setup.byMode[`:${form.name}`];
  const lineup = lineupOf(setup, form);
  // A lone person is shown their own secrets, so that is never assumed.
  if (fresh && lineup.entrants[0] && !form.fields?.some((field) => field.secret)) lineup.entrants[0].person = true;
  const { field, usable } = opponentField(game(), edited);
  return h('div.setup', { key: 'setup' },
    h('div.lead', { lang: ruletext.language }, h('h2', {}, ruletext.title), h('p', {}, ruletext.summary), h('p.hint', {}, ruletext.credits?.join(' '))),
    games,
    h('section.card', {},
      h('div.mode', {}, modeField(setup, form, edited), h('p.hint', {}, capital(form.about))),
      h('div.bar', {}, h('h3', {}, say('ui.rules.entrant')), resets(form, lineup, edited)),
      entrantFields({ form, lineup, problems: refusals, people: true, edited })),
    h('div.aside', {},
      h('section.card', {}, tableFields(field),
        problemList(refusals.filter((problem) => !problem.entrant)),
        h('div.actions', {}, button(t('start'), start, { id: 'start', class: 'primary large', disabled: !usable }), backButton)),
      ruletext.options && h('section.card', {}, h('h3', {}, say('ui.rules.options')),
        optionFields(ruletext.options, { edits: setup.options, edited, under: setup.tried ? kept().trial.edits : {} }))));
}

/** @param {Child} opponentChoice */
function tableFields(opponentChoice) {
  const { setup, trial } = kept();
  const count = Object.keys(trial.edits).length;
  return [
    h('h3', {}, t('at_table')),
    opponentChoice,
    tick(t('real_dice'), setup.dice, (on) => (setup.dice = on), { id: 'real-dice' }),
    tick(t('referee_person'), setup.referee, (on) => (setup.referee = on), { id: 'referee' }),
    count > 0 && tick(t('with_edits', { count }), setup.tried, (on) => (setup.tried = on), { id: 'with-edits' }),
    labelled(t('seed'), textBox(setup.seed, (seed) => (setup.seed = seed), { id: 'seed', placeholder: t('random') })),
  ];
}
