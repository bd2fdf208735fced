from playwright.sync_api import expect

from tests.browser.axe import assert_accessible


def test_a_challenge_from_its_making_to_its_results_on_a_second_device(site, new_page):
    ann = site.guest("Ann")
    phone = new_page(site, phone=True, guest=ann)
    phone.goto("/")
    phone.get_by_role("link", name="Challenge a friend").click()
    assert_accessible(phone)
    phone.get_by_role("button", name="Make the challenge").click()
    link = phone.get_by_role("button", name="Send the link").get_attribute("data-url")
    assert_accessible(phone)
    attempt = ann.post(f"/challenges/{link.rpartition('/')[2]}/attempt")["attempt"]
    socket = ann.connect(f"/ws/attempts/{attempt}")
    socket.until("board")
    socket.play(site.solution(attempt))
    socket.close()

    friend = new_page(site, phone=True)
    friend.goto(link)
    expect(friend.get_by_role("heading", level=1)).to_contain_text("A challenge from Ann")
    friend.get_by_label("Your name").fill("Bo")
    friend.get_by_role("button", name="Start the clock").click()
    expect(friend.locator(".rival").first).to_contain_text("Ann")
    expect(friend.get_by_role("button", name="Hint")).to_be_hidden()

    phone.goto("/account")
    phone.get_by_role("button", name="Continue on another device").click()
    laptop = new_page(site)
    laptop.goto(phone.get_by_label("Your link").input_value())
    assert_accessible(phone)
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Continue as Ann").dblclick(delay=100)
    laptop.get_by_role("link", name="Your challenge").click()
    expect(laptop.locator("#closing")).to_contain_text("1 person is playing now")
    laptop.get_by_text("End it early").click()
    laptop.get_by_role("button", name="End the challenge now").click()
    expect(laptop.get_by_role("heading", level=1)).to_contain_text("You won")

    expect(friend.get_by_role("heading", name="The challenge has ended")).to_be_visible()
    expect(friend.locator("#result").get_by_text("was ended early")).to_be_in_viewport()
    expect(friend.locator("#review")).to_be_hidden()
    friend.get_by_role("link", name="See the results").click()
    expect(friend.get_by_role("button", name="Try again", exact=True)).to_be_visible()
