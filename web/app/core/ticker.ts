// A worker. Its timers, unlike the page's, keep their pace in a hidden tab.
setInterval(() => postMessage(null), 4);
