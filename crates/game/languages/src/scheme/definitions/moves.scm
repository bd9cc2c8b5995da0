;;; Moves

(define-operator move (choose (name text) (cells cells))
  (lambda (state go-on)
    (any (lambda (cell) (go-on (with-mark name cell state))) (each-cell (cells state)))))

(define-operator move (mark (name text) (cells cells))
  (lambda (state go-on) (go-on (with-mark name (cells state) state))))

(define (with-mark name set state)
  (cons* (state-layers state)
         (acons name set (alist-delete name (state-marks state)))
         (cddr state)))

(define-operator move (put (side side) (kind kind) (cells cells))
  (let ((own (kind-meant side kind)))
    (lambda (state go-on)
      (and own
           (go-on (with-layers (filled (list side own) (cells state) (state-layers state))
                               state))))))

;; The side's kind of that name, if it has one. Its first does for any-kind.
(define (kind-meant side kind)
  (any (lambda (piece)
         (and (eq? (cadr piece) side) (member kind (cons 'any-kind (cddr piece))) (caddr piece)))
       (force all-pieces)))

(define-operator move (clear (cells cells))
  (lambda (state go-on)
    (go-on (with-layers (filled '() (cells state) (state-layers state)) state))))

;; Empties from, and gives each of to what the first of from held.
(define-operator move (carry (from cells) (to cells))
  (lambda (state go-on)
    (let* ((left (from state))
           (reached (to state))
           (source (first-cell left))
           (kept (lognot (logior left reached))))
      (define (carried layer)
        (cons (car layer)
              (logior (logand (cdr layer) kept)
                      (if (zero? (logand (cdr layer) source)) 0 reached))))
      (go-on (with-layers (map carried (state-layers state)) state)))))

;; Makes the pieces on the cells the side's, where it has their kind.
(define-operator move (convert (side side) (cells cells))
  (lambda (state go-on)
    (let* ((layers (state-layers state))
           (kinds (drop layers 3))
           (own (filter (lambda (layer) (kind-meant side (car layer))) kinds))
           (converted (logand (cells state) (apply logior (map cdr own)))))
      (go-on (with-layers (append (filled (list side) converted (take layers 3)) kinds) state)))))

(define-operator move (require (fact fact)) (lambda (state go-on) (and (fact state) (go-on state))))

(define-operator move (then (one move) (another move)) (in-sequence one another))

(define-operator move (or (one move) (another move)) (any-of (list one another)))

(define-operator move (or-else (one move) (another move)) (with-fallback one another))

;; It never goes on from the same state twice.
(define-operator move (repeat (move move))
  (lambda (state go-on)
    (let ((seen (make-hash-table)))
      (let visit ((state state))
        ;; Guile's hash looks only at the start of a list, so the sum of the sets comes first.
        (let* ((sets (append (state-layers state) (state-marks state)))
               (key (cons (apply + (map * (map cdr sets) (iota (length sets) 1))) sets)))
          (and (not (hash-ref seen key))
               (hash-set! seen key #t)
               (or (go-on state) (move state visit))))))))

(define-operator move (most (number number) (move move)) (greatest number move))

;; A turn begun here by `may` and `afterwards` alone. Within itself it cannot be done.
(define-operator move (any-move)
  (if (eq? (nesting) 'inner) (const #f) (begun-here (bare-turn (you) 'inner))))

(define-operator move (turn) (begun-here (legal-turn (you) (nesting))))

(define (begun-here turn)
  (lambda (state go-on)
    (turn (make-state (state-layers state) '() (state-layers state) (state-moment state))
          (lambda (end) (go-on (cons* (state-layers end) (state-marks end) (cddr state)))))))

(define-operator move (if (fact fact) (one move) (another move))
  (lambda (state go-on) (if (fact state) (one state go-on) (another state go-on))))

(define-operator move (along (ways ways) (move term)) (any-of (each-way ways 'move move)))

(define-operator move (opponent (move term)) (opposed 'move move))
