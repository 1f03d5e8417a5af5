// Reads where a courier or a driver is, and shows the page's advice while the browser refuses to say.

export const POSITION_INTERVAL_MS = 15_000;

/** Never rejects. Resolves to whether the browser refused.
 * @param {(point: {latitude: number, longitude: number}) => Promise<void>} send */
export async function sendPosition(send) {
  const advice = document.getElementById("position-refused");
  try {
    /** @type {GeolocationPosition} */
    const { coords: { latitude, longitude } } = await new Promise((resolve, reject) =>
      navigator.geolocation.getCurrentPosition(resolve, reject, { enableHighAccuracy: true, timeout: 10_000 })
    );
    advice?.setAttribute("hidden", "");
    await send({ latitude, longitude });
    return false;
  } catch (error) {
    // Any other failure costs one position, and the next is soon.
    const isRefused = error instanceof GeolocationPositionError && error.code === error.PERMISSION_DENIED;
    if (isRefused) advice?.removeAttribute("hidden");
    return isRefused;
  }
}
