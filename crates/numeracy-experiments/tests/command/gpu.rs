//! The wgpu back end.

use super::*;

#[test]
fn wgpu_gives_the_same_table_as_the_cpu() {
    let folder = workplace();
    let [cpu, gpu] = ["cpu", "gpu"].map(|backend| {
        succeed(&mut ch6(
            &folder,
            &format!("--models combination --backend {backend} --out {backend}"),
        ));
        value(
            &results(&folder.path().join(backend)),
            "combination",
            "app_all",
        )
    });
    approx::assert_relative_eq!(cpu, gpu, max_relative = 1e-2);
}

#[cfg(target_os = "linux")]
#[test]
fn wgpu_without_a_gpu_is_a_clear_error() {
    let folder = workplace();
    let hidden = [
        "VK_ICD_FILENAMES",
        "VK_DRIVER_FILES",
        "__EGL_VENDOR_LIBRARY_FILENAMES",
    ]
    .map(|name| (name, "missing.json"));
    let error = fail(ch6(&folder, "--backend wgpu").envs(hidden));
    assert!(
        error.contains("no usable GPU") && !error.contains("panicked"),
        "{error}"
    );
}
