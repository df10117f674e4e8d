// What the page has to say. A message becomes words whenever it is put on the screen, in the
// language of that moment. `make messages` finds each one by the function that it is given to, so
// it must be written out there as a literal.

import catalogues from "../catalogues.js"; // The service writes this from its own.

export const language = () => document.documentElement.lang;

export const isLanguage = (tag) => Object.hasOwn(catalogues, tag);

export class Message {
  // `english` has one form, or two if it depends on a `count` among the values.
  constructor(context, english, values = {}) {
    Object.assign(this, { context, english, values });
  }

  toString() {
    const { context, english, values } = this;
    const form = (forms, { plural }) => forms?.[english.length > 1 ? plural(values.count) : 0];
    const catalogue = catalogues[language()];
    const translated = form(catalogue.forms[`${context}|${english[0]}`], catalogue);
    const template = translated || form(english, catalogues.en);
    return template.replace(/{(\w+)}/g, (_, name) => values[name]);
  }
}

export const say = (english, values) => new Message("", [english], values);

export const sayCount = (one, several, count, values) =>
  new Message("", [one, several], { count, ...values });

// For words that English uses in two senses, or that a translator could not place.
export const sayAs = (context, english, values) => new Message(context, [english], values);
