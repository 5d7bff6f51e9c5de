//! A bounded queue of work for the model.

use std::{sync::Arc, time::Duration};

use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use crate::refusal::Refusal;

/// The longest that a job waits for its turn.
const PATIENCE: Duration = Duration::from_secs(5);

/// Runs a few jobs at once, off the asynchronous thread, and lets a few more wait.
pub(crate) struct Lane {
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

impl Lane {
    pub(crate) fn new(running: usize, waiting: usize) -> Self {
        Self {
            admitted: Arc::new(Semaphore::new(running + waiting)),
            running: Arc::new(Semaphore::new(running)),
        }
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let admitted = self.admitted.clone().try_acquire_owned();
        let admitted = admitted.map_err(|_| Refusal::Busy)?;
        let running = timeout(PATIENCE, self.running.clone().acquire_owned()).await;
        let running = running.map_err(|_| Refusal::Busy)?;
        // The job holds its places, since it runs on even if its client hangs up.
        let done = spawn_blocking(move || {
            let _places = (admitted, running);
            job()
        });
        let failed = |_| Refusal::Internal("the model failed on this request".into());
        done.await.map_err(failed)?
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use tokio::task::yield_now;

    use super::*;

    fn block_on(test: impl Future<Output = ()>) {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().build().unwrap().block_on(test);
    }

    #[test]
    fn a_job_keeps_its_place_after_its_client_has_gone() {
        block_on(async {
            let lane = Arc::new(Lane::new(1, 1));
            let (release, released) = mpsc::channel::<()>();
            let (first, second) = (lane.clone(), lane.clone());
            let gone = tokio::spawn(async move { first.run(move || Ok(released.recv())).await });
            let waiting = tokio::spawn(async move { second.run(|| Ok(2)).await });
            while lane.admitted.available_permits() > 0 {
                yield_now().await;
            }
            gone.abort();
            assert!(gone.await.is_err());
            assert!(matches!(lane.run(|| Ok(3)).await, Err(Refusal::Busy)));
            release.send(()).unwrap();
            assert_eq!(waiting.await.unwrap().unwrap(), 2);
            assert_eq!(lane.run(|| Ok(4)).await.unwrap(), 4);
        });
    }

    #[test]
    fn a_panic_is_an_error_and_frees_its_place() {
        block_on(async {
            let lane = Lane::new(1, 0);
            let failed = lane.run::<()>(|| panic!("on purpose")).await;
            assert!(matches!(failed, Err(Refusal::Internal(_))));
            assert_eq!(lane.run(|| Ok(1)).await.unwrap(), 1);
        });
    }
}
