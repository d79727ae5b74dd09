const cart = [];

function add(list, name) {
  const item = { name };
  list.push(item);
  console.log('added', name);
}

setTimeout(function count() {
  console.log('timer sees', cart.length);
}, 0);

add(cart, 'tea');
add(cart, 'rice');
console.log('script done');
