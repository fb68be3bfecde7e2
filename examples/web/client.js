// Calls the methods of worker.js.

/** @typedef {import('./worker.js').Methods} Methods */

const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });

/** @type {Promise<{ error: string }>} */
const loadFailure = new Promise(resolve => worker.onerror = () => resolve({ error: 'cannot load worker.js' }));

// A race against the pending `loadFailure` retains its reply, so only the first calls use one.
let isLoaded = false;

/** @template {keyof Methods} Name
 * @param {Name} method
 * @param {Parameters<Methods[Name]>} parameters
 * @returns {Promise<ReturnType<Methods[Name]>>} */
export async function callWorker(method, ...parameters) {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ method, parameters }, [port2]);
    const reply = new Promise(resolve => port1.onmessage = ({ data }) => resolve(data));
    const { value, error } = await (isLoaded ? reply : Promise.race([reply, loadFailure]));
    isLoaded ||= Boolean(value);
    port1.close();
    if (error)
        throw new Error(error);
    return value;
}
