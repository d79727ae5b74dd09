async function greet() {
  console.log('asking');
  const response = await fetch('/api/user');
  console.log('status', response.status);
  const user = await response.json();
  console.log('hello', user.name);
}

greet();
setTimeout(() => console.log('timer'), 50);
console.log('script done');
