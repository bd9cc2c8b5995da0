;;; Play

;; The next boards. A board is a list of rows of none, hole and the pieces' letters.
;; A player is x or o.
(define (legal-moves player board) (legal-moves-after '() player board))

;; x-wins, o-wins, draw or #f. A player with no move, where there is no outcome, draws.
(define (outcome player board) (outcome-after '() player board))

;; The history is the boards before the board, oldest first, or () if they are not known.
(define (legal-moves-after history player board)
  (let ((turns (results (legal-turn player 'outer) (position history player board))))
    (map layers->board (delete-duplicates (map state-layers turns)))))

(define (outcome-after history player board)
  (let ((state (position history player board)))
    (any (lambda (ending) (and ((car ending) state) (cdr ending))) (force endings))))

;; These rules depend on the history.
(define remembers? #t)

;; Each is (fact . outcome). Where an ending holds of both sides, x has the win.
(define endings
  (delay
    (append-map
     (lambda (statement)
       (map (lambda (ending)
              (cons (parameterize ((you (car ending))) (meaning 'fact (cadr statement)))
                    (cdr ending)))
            (case (car statement)
              ((win) '((x . x-wins) (o . o-wins)))
              ((lose) '((o . x-wins) (x . o-wins)))
              (else '((x . draw) (o . draw))))))
     (stated 'win 'lose 'draw))))

;; A state is a point within a turn. It has the board's layers now and as the turn began.
(define (make-state layers marks start moment) (list layers marks start moment))
(define state-layers car)
(define state-marks cadr)
(define state-start caddr)
(define state-moment cadddr)

(define (with-layers layers state) (cons layers (cdr state)))

;; A moment is the start of a turn. The one before it is #f at the start of the game.
(define (make-moment mover layers before assumed?) (list mover layers before assumed?))
(define moment-mover car)
(define moment-layers cadr)
(define moment-before caddr)
(define moment-assumed? cadddr)

(define (state-at moment) (make-state (moment-layers moment) '() (moment-layers moment) moment))

;; The oldest board that is known, unless it is the start, is assumed to have come from there in
;; one turn.
(define (position history player board)
  (define (latest mover boards)
    (let* ((oldest? (null? (cdr boards)))
           (assumed? (and oldest? (not (equal? (car boards) initial-board))))
           (earlier (if assumed? (list initial-board) (cdr boards))))
      (make-moment mover
                   (board->layers (car boards))
                   (and (pair? earlier) (latest (other-side mover) earlier))
                   assumed?)))
  (state-at (latest player (cons board (reverse history)))))

(define (other-side player) (if (eq? player 'x) 'o 'x))

;; Works out the procedure's value just once for the same arguments.
(define (memoized procedure)
  (let ((known (make-hash-table)))
    (lambda arguments
      (or (hash-ref known arguments) (hash-set! known arguments (apply procedure arguments))))))

;; A move takes a state and a procedure. It calls that with each next state, until the answer is
;; true.
(define (results move state)
  (let ((box (list '())))
    (move state (lambda (next) (set-car! box (cons next (car box))) #f))
    (reverse (car box))))

(define (in-sequence one another)
  (lambda (state go-on) (one state (lambda (next) (another next go-on)))))

(define (any-of moves) (lambda (state go-on) (any (lambda (move) (move state go-on)) moves)))

;; The second move is made only if there is no way to make the first.
(define (with-fallback one another)
  (lambda (state go-on)
    (let* ((possible (list #f))
           (answer (one state (lambda (next) (set-car! possible #t) (go-on next)))))
      (if (car possible) answer (another state go-on)))))

;; Those ways to make the move after which the number is greatest.
(define (greatest number move)
  (lambda (state go-on)
    (let* ((all (results move state))
           (scores (map number all)))
      (and (pair? all)
           (let ((most (apply max scores)))
             (any (lambda (next score) (and (= score most) (go-on next))) all scores))))))

;; A turn by `may` and `afterwards` alone. Its depth is `inner` within any-move, and else `outer`.
(define bare-turn
  (memoized
   (lambda (player depth)
     (parameterize ((you player) (nesting depth))
       (fold (lambda (later move) (in-sequence move later))
             (any-of (stated-meanings 'move 'may))
             (stated-meanings 'move 'afterwards))))))

;; A turn by all the rules.
(define legal-turn
  (memoized
   (lambda (player depth)
     (parameterize ((you player) (nesting depth))
       (let* ((allowed (fold forbidding (bare-turn player depth) (stated-meanings 'fact 'forbid)))
              (preferred (fold preferring allowed (stated 'insist 'maximize))))
         (reduce-right with-fallback #f (cons preferred (stated-meanings 'move 'if-stuck))))))))

(define (forbidding fact move)
  (lambda (state go-on) (move state (lambda (next) (and (not (fact next)) (go-on next))))))

(define (preferring statement move)
  (if (eq? (car statement) 'maximize)
      (greatest (meaning 'number (cadr statement)) move)
      (let ((fact (meaning 'fact (cadr statement))))
        (greatest (lambda (state) (if (fact state) 1 0)) move))))

;; The rules in their order, with every idea written out.
(define statements
  (delay
    (let split ((terms (map (lambda (term) (written-out term '())) (cdr rules))))
      (append-map (lambda (term) (if (eq? (car term) 'and) (split (cdr term)) (list term)))
                  terms))))

(define (name-of term) (if (pair? term) (car term) term))

(define (arguments-of term) (if (pair? term) (cdr term) '()))

;; A use of an idea stands for its body, with each argument in place of its parameter.
(define (written-out term bound)
  (let ((arguments (map (lambda (argument) (written-out argument bound)) (arguments-of term)))
        (found (find (lambda (entry) (eq? (name-of (car entry)) (name-of term))) (cdr ideas))))
    (cond (found (written-out (cdr found)
                              (map cons (map car (arguments-of (car found))) arguments)))
          ((assq term bound) => cdr)
          ((pair? term) (cons (car term) arguments))
          (else term))))

(define (stated . names)
  (filter (lambda (statement) (memq (car statement) names)) (force statements)))

(define (stated-meanings type name)
  (map (lambda (statement) (meaning type (cadr statement))) (stated name)))

;; What the rules say of that part of the setting, or else what is usual.
(define (setting name usual) (let ((found (stated name))) (if (null? found) usual (cadar found))))

;; What a term is asked within.
(define you (make-parameter 'x))
(define onward (make-parameter #f))
(define nesting (make-parameter 'outer))

(define operators (make-hash-table))

;; Within the body, each argument is its meaning as a term of the type beside it.
(define-syntax-rule (define-operator type (name (argument its-type) ...) body)
  (hash-set! operators '(type name)
             (lambda (argument ...) (let ((argument (meaning 'its-type argument)) ...) body))))

;; Cells, numbers and facts mean procedures of a state, and paths of a state and a set of cells.
;; Ways mean a list. (and a b c) is (and (and a b) c), and so for the other signs.
(define (meaning type term)
  (let ((name (name-of term))
        (arguments (arguments-of term)))
    (cond ((memq type '(term text kind)) term)
          ((eq? type 'side) (case term ((you) (you)) ((other) (other-side (you))) (else term)))
          ((eq? type 'fixed) ((meaning 'number term) #f))
          ((integer? term) (const term))
          ((and (memq name '(and or then + - *)) (> (length arguments) 2))
           (meaning type (list name (drop-right term 1) (last term))))
          ((hash-ref operators (list type name)) => (lambda (found) (apply found arguments)))
          (else (error "no such operator:" type name)))))

(define (opposed type term) (parameterize ((you (other-side (you)))) (meaning type term)))

;; The term's meaning with each of the ways as onward.
(define (each-way ways type term)
  (map (lambda (way) (parameterize ((onward way)) (meaning type term))) ways))
