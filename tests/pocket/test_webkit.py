"""The engine of Safari."""

from selenium.webdriver.common.by import By

from tests.browser.webdriver import until, webkit
from tests.pocket.hosts import Host
from tests.pocket.phones import PATIENCE_MS

READ = "fetch(arguments[0]).then((reply) => reply.text()).then(arguments[1])"


def find(driver, path):
    """Waits for it to be shown, on a page that takes taps."""

    def shown():
        if driver.find_elements(By.CSS_SELECTOR, "[data-resting]"):
            return None
        return next((e for e in driver.find_elements(By.XPATH, path) if e.is_displayed()), None)

    return until(driver, shown, PATIENCE_MS / 1000)


def tap(driver, words, within=""):
    label = f"[starts-with(normalize-space(), '{words}')]"
    found = find(driver, f"{within}//*[self::a or self::button or self::label]{label}")
    driver.execute_script("arguments[0].click()", found)


def test_a_battle_is_played_with_the_host_gone_and_its_export_imports(site, tmp_path):
    host = Host().serve(site)
    with webkit(tmp_path) as driver:
        driver.get(host.root)
        darkness = find(driver, "//a[contains(@href, '/new/darkness/')]")
        host.stop()
        driver.get(darkness.get_attribute("href"))
        tap(driver, "Reborn")
        find(driver, "//input[@name='nightfall-end']").send_keys("10")
        tap(driver, "Begin")
        tap(driver, "End ")
        tap(driver, "Won", within="//dialog")
        find(driver, "//h1[contains(., 'Into the Breach')]")
        driver.get(host.root)
        find(driver, "//li[contains(., 'Into the Breach')]//a[contains(., 'Resume')]")

        file = tmp_path / "darkness.json"
        file.write_text(driver.execute_async_script(READ, f"{host.root}campaigns/1/export/"))
        driver.get(f"{host.root}import/")
        find(driver, "//input[@type='file']").send_keys(str(file))
        tap(driver, "Import", within="//form")
        find(driver, "//h1[contains(., 'Into the Breach')]")
        assert driver.current_url == f"{host.root}campaigns/2/"
