fetch('a.txt').then(() => console.log('a'));

fetch('b.txt').then(() => console.log('b'));
