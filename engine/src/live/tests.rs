use super::*;

fn choice(game: &str, strategy: &str, n: Value, values: Value) -> Value {
    json!({ "game": game, "strategy": strategy, "n": n, "values": values, "paired": false, "runs": [[1, 150], [2, 50]] })
}

fn ask(session: &mut Session, request: Value) -> Value {
    serde_json::from_str(&session.answer(request.to_string().as_bytes())).unwrap()
}

#[test]
fn slices_of_any_size_add_up_to_whole_rounds() {
    let played = |slice: u64| {
        let mut session = Session::default();
        let choice = choice("guess", "bisect", json!("10^2"), json!({"secret": "each"}));
        ask(&mut session, json!({ "start": choice }));
        assert_eq!(ask(&mut session, json!("exact")), 5.8);
        (0..)
            .map(|_| ask(&mut session, json!({ "play": slice })))
            .find(|so_far| so_far["is_done"] == true)
            .unwrap()
    };
    let whole = played(1000);
    assert_eq!(whole["games"], 300);
    assert_eq!(whole["mean"], json!([5.8, 5.8, 5.8]));
    assert_eq!(played(7), whole);
}

#[test]
fn values_get_their_one_spelling_or_a_refusal() {
    let started = |game, strategy, values| {
        let choice = choice(game, strategy, json!(9), values);
        ask(&mut Session::default(), json!({ "start": choice }))
    };
    let chain = |values| started("guess", "mcmc", values);
    let against = |opponent: Value| started("duel", "greedy", json!({ "opponent": opponent }));
    let accepted = chain(json!({ "beta": "20/2", "sigma": "Width / 4" }));
    assert_eq!(accepted["values"], json!({ "sigma": "width/4" }));
    let accepted = against(json!({ "name": "greedy", "recall": 1 }));
    assert_eq!(accepted["values"], json!({ "opponent": "greedy" }));
    for (refusal, expected) in [
        (chain(json!({ "beta": -1 })), "beta"),
        (chain(json!({ "beta": [1, 2] })), "one value"),
        (started("guess", "bisect", json!({ "secret": 10 })), "10"),
        (against(json!({ "name": "greedy", "recal": 1 })), "recal"),
        (against(json!({ "name": "external" })), "external"),
    ] {
        let problem = refusal["problem"].as_str().unwrap();
        assert!(problem.contains(expected), "{refusal}");
    }
}

#[test]
fn a_watched_game_narrows_its_interval_down_to_the_secret() {
    let values = json!({ "secret": 37, "n_iter": 2000, "start": "previous" });
    let choice = choice("guess", "mcmc", json!(100), values);
    let (mut low, mut high, mut last) = (1, 100, None);
    for place in 0.. {
        let request = json!({ "watch": [choice, 0, place] });
        let walk = ask(&mut Session::default(), request);
        let states = walk["states"].as_array().unwrap();
        let guess = states.last().unwrap().as_u64().unwrap();
        assert_eq!(walk["interval"], json!([low, high]));
        assert!(states.len() <= 501 && last.is_none_or(|last| states[0] == last));
        let target = walk["target"].as_array().unwrap();
        let chances = target.iter().map(|stretch| stretch[2].as_f64().unwrap());
        assert!((chances.sum::<f64>() - 1.0).abs() < 1e-12);
        match walk["answer"].as_str().unwrap() {
            "higher" => low = low.max(guess + 1),
            "lower" => high = high.min(guess - 1),
            _ => return assert_eq!(guess, 37),
        }
        last = Some(guess);
    }
}
