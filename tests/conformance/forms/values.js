// Values, their sanitising, selection, options and validity, as script sees them.
const make = (html) => {
  document.body.innerHTML = html;
  return document.body.firstChild;
};
const log = (...values) => console.log(JSON.stringify(values));
const attempt = (steps) => {
  try {
    steps();
  } catch (error) {
    log(error.name, error.message);
  }
};
for (const [type, value] of [['text', ' a\nb '], ['email', ' a@b '], ['number', '1e2'], ['number', '1x'], ['range', '200'], ['range', ''],
  ['color', '#ABCDEF'], ['color', 'x'], ['date', '2024-02-29'], ['date', '2023-02-29'], ['time', '10:30'], ['month', '2024-13'], ['nothing', 'x'], ['checkbox', 'v']]) {
  const input = make(`<input type="${type}">`);
  const before = input.value;
  input.value = value;
  log(input.type, before, input.value, input.getAttribute('value'), input.valueAsNumber, input.selectionStart);
}
let input = make('<input value="a😀c">');
log(input.selectionStart, input.selectionEnd, input.selectionDirection);
input.defaultValue = 'a😀cd';
input.setSelectionRange(1, 3, 'backward');
log(input.value, input.selectionStart, input.selectionEnd, input.selectionDirection);
input.setRangeText('xyz');
log(input.value, input.selectionStart, input.selectionEnd);
input.value = 'dirty';
input.defaultValue = 'ignored';
log(input.value, input.selectionStart, input.cloneNode().value);
input.value = null;
log(input.value);
input = make('<input type="number" min="1" max="9" step="2" value="2">');
attempt(() => input.setSelectionRange(0, 1));
log(input.validity.stepMismatch, input.validationMessage);
input.stepUp();
input.stepUp(10);
log(input.value);
for (const attributes of ['required', 'required type=checkbox', 'required type=radio name=a', 'type=email value=x', 'type=email value=a@b.c', 'type=url value=x',
  'pattern="[a-z]+" value=ab1', 'pattern="(" value=a', 'type=number min=5 value=1', 'type=number max=5 value=7', 'type=number value=1.5 step=any',
  'type=date min=2024-01-01 value=2023-01-01', 'minlength=3 value=a', 'required disabled', 'required readonly']) {
  input = make(`<input ${attributes}>`);
  const flags = [];
  for (const flag in input.validity) if (input.validity[flag]) flags.push(flag);
  log(attributes, flags, input.willValidate, input.checkValidity(), input.matches(':invalid'), input.matches(':valid'));
}
const form = make('<form><fieldset><input name=r type=radio value=1 checked><input name=r type=radio value=2 checked></fieldset><output>o</output></form>');
log(form.r.length, form.r.value, form.matches(':valid'), form.firstChild.elements.length);
form.r.value = '1';
form[1].setCustomValidity('no');
log(form[1].checked, form[2].checked, form.checkValidity(), form.matches(':invalid'), form[1].validationMessage);
form.firstChild.disabled = true;
form[3].value = 'new';
log(form[1].matches(':disabled'), form[1].disabled, form.checkValidity(), form[3].defaultValue);
form.reset();
log(form.r.value, form[3].value);
const select = make('<select><option disabled>a<optgroup><option> b  c </option></optgroup><option value=3>d</select>');
log(select.type, select.value, select.selectedIndex, select.length, select.options[2].index, select[1].label);
select.value = 'none';
log(select.selectedIndex, select.selectedOptions.length);
select.add(new Option('e', '5', false, true), 0);
log(select.value, select.options[0].matches(':checked'));
select.remove(0);
log(select.value);
select.options[2].selected = true;
select.options.length = 2;
log(select.value, select.length);
select.multiple = true;
select[0].selected = true;
log(select.type, select.selectedOptions.length);
const area = make('<textarea placeholder=p>\na\r\nb</textarea>');
log(area.value, area.textLength, area.rows, area.cols, area.matches(':placeholder-shown'));
area.textContent = '';
log(area.value, area.matches(':placeholder-shown'));
const progress = make('<progress max=4></progress>');
log(progress.position, progress.matches(':indeterminate'));
progress.value = 9;
log(progress.value, progress.position);
const meter = make('<meter min=2 max=10 value=1 high=20></meter>');
log(meter.value, meter.low, meter.high, meter.optimum);
