// The constructors of UI events, their defaults, and document.createEvent.
const show = (e, names) => console.log(e.constructor.name, names.split(' ').map((n) => `${n}=${e[n]}`).join(' '));
const mouse = 'button buttons which clientX pageX offsetX screenY x movementX ctrlKey relatedTarget view detail';
show(new UIEvent('a', { detail: 2, view: window, which: 3 }), 'detail view which');
show(new MouseEvent('a'), mouse);
show(new MouseEvent('a', { button: 2, clientX: 1.7, screenY: 2.5, ctrlKey: true, relatedTarget: document }), mouse);
show(new PointerEvent('a', { clientX: 1.7 }), 'clientX pointerId width height pressure tiltX twist pointerType isPrimary');
show(new WheelEvent('a', { deltaY: 1.5, deltaMode: 1 }), 'deltaX deltaY deltaZ deltaMode wheelDelta');
show(new KeyboardEvent('keydown', { key: 'a', keyCode: 65, repeat: true }), 'key code keyCode charCode which repeat location');
show(new InputEvent('a', { inputType: 'insertText' }), 'data inputType isComposing');
show(new FocusEvent('a', { relatedTarget: window }), 'relatedTarget');
show(new CompositionEvent('a', { data: 'x' }), 'data');
show(new SubmitEvent('a'), 'submitter');
show(new ToggleEvent('a', { newState: 'open' }), 'oldState newState');
console.log(['Shift', 'Alt', 'CapsLock'].map((k) => new KeyboardEvent('a', { shiftKey: true, modifierCapsLock: true }).getModifierState(k)).join());
for (const name of ['Event', 'HTMLEvents', 'mouseevents', 'KeyboardEvent', 'CustomEvent', 'UIEvents', 'MessageEvent', 'PointerEvent', 'Nothing']) {
  try {
    console.log(name, document.createEvent(name).constructor.name);
  } catch (error) {
    console.log(name, error.name, error.message);
  }
}
const old = document.createEvent('MouseEvents');
try {
  document.dispatchEvent(old);
} catch (error) {
  console.log(error.name, error.message);
}
old.initMouseEvent('click', true, true, window, 1, 2, 3, 4, 5, true, false, false, false, 1, null);
show(old, 'type bubbles ' + mouse);
const button = document.body.appendChild(document.createElement('button'));
button.onclick = (e) => {
  show(e, 'isTrusted bubbles cancelable composed pointerId pointerType ' + mouse);
  console.log(event === e);
  button.click();
};
button.click();
button.disabled = true;
button.click();
button.dispatchEvent(new MouseEvent('click'));
console.log(String(window.event));
