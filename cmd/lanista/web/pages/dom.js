// Draws descriptions of elements. Text is only ever set as text.
// Elements are changed in place, so that focus, scrolling and half-typed words outlast a redraw.

const SVG = 'http://www.w3.org/2000/svg';

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * Describes an element, as in h('button.primary', { onclick }, 'Start').
 * An element is made anew when its `key` changes.
 * @param {string} selector a tag's name, with any classes
 * @param {Props} [props] attributes, on… handlers, value, checked and key
 * @param {Child[]} children
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [name, ...names] = selector.split('.');
  return { name, props: { ...props, class: [...names, props.class].filter(Boolean).join(' ') || undefined }, children: flatten(children) };
}

/**
 * Returns the names whose conditions hold, as a class attribute.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions).filter((name) => conditions[name]).join(' ');
}

/**
 * Keeps an empty text for what is left out, so that its neighbours keep their places.
 * @param {Child} child
 * @returns {(Tag | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === 'number') return [String(child)];
  return [child || ''];
}

/**
 * Makes an element's children as described.
 * @param {Element} parent
 * @param {Child} children
 */
export function render(parent, children) {
  const wanted = flatten(children);
  wanted.forEach((child, i) => {
    const old = parent.childNodes[i];
    const node = old && fits(old, child) ? old : create(parent, child);
    if (typeof child !== 'string') update(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node} node @param {Tag | string} child */
function fits(node, child) {
  const old = drawn.get(node);
  return typeof child === 'string' ? !old : old?.name === child.name && old.props.key === child.props.key;
}

/** @param {Element} parent @param {Tag | string} child */
function create(parent, child) {
  if (typeof child === 'string') return document.createTextNode('');
  const svg = child.name === 'svg' || parent.namespaceURI === SVG;
  return svg ? document.createElementNS(SVG, child.name) : document.createElement(child.name);
}

/** @param {Element} element @param {Tag} tag */
function update(element, tag) {
  const old = drawn.get(element)?.props ?? {};
  drawn.set(element, tag);
  render(element, tag.children);
  for (const name of Object.keys({ ...old, ...tag.props })) {
    const value = tag.props[name];
    // A list's options may have changed under it, even where its value has not.
    if (name === 'key' || (value === old[name] && !(tag.name === 'select' && name === 'value'))) continue;
    // An option's value is an attribute, or else one that is spelt as its label would change with the language.
    if (name.startsWith('on') || (name === 'value' && tag.name !== 'option') || name === 'checked') {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
}

/**
 * Moves the focus to the first element that matches, if it has been lost.
 * @param {string} selector
 */
export function catchFocus(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement && document.activeElement === document.body) element.focus({ preventScroll: true });
}
