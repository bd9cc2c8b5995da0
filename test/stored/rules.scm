(use-modules (srfi srfi-1))

;; The list of results, for every choice of each (name in values) that passes the tests between.
(define-syntax cases
  (syntax-rules (in)
    ((_ result) (let ((value result)) (if value (list value) '())))
    ((_ (name in values) more ...) (append-map (lambda (name) (cases more ...)) values))
    ((_ test more ...) (if test (cases more ...) '()))))

(define initial-board
  '((x x x)
    (none none none)
    (o o o)))

(define first-player 'x)

;; The next boards.
(define (legal-moves player board)
  (append
   (cases (from in squares) (to in squares)
          (step? player 'forward from to)
          (vacant? board to)
          (move-piece player from to board))
   (cases (from in squares) (to in squares)
          (step? player 'diagonally-forward from to)
          (enemy? player board to)
          (move-piece player from to board))))

;; x-wins, o-wins, draw or #f. No move and no outcome is a draw.
(define (outcome mover board)
  (first-of
   (cases (outcome in outcomes)
          (player in players)
          (owns-outcome? player outcome)
          (square in squares)
          (own? player board square)
          (far-row? player square)
          outcome)
   (cases (outcome in outcomes)
          (other in players)
          (opponent? mover other)
          (owns-outcome? other outcome)
          (has-no-move? mover board)
          outcome)))

;;; Background

;; Forward for x: down (toward the last row), up, right or left.
(define x-faces 'down)

(define players '(x o))

(define outcomes '(x-wins o-wins draw))

;; A square is (row column), both counted from 0.
(define squares
  (cases (row in (iota (length initial-board)))
         (column in (iota (length (car initial-board))))
         (list row column)))

(define (on-board? square)
  (and (< -1 (car square) (length initial-board))
       (< -1 (cadr square) (length (car initial-board)))))

;; What the square holds, or #f if it is off the board.
(define (piece-at board square)
  (and (on-board? square) (list-ref (list-ref board (car square)) (cadr square))))

(define (with-piece piece changed board)
  (map (lambda (pieces row)
         (map (lambda (old column) (if (member (list row column) changed) piece old))
              pieces
              (iota (length pieces))))
       board
       (iota (length board))))

(define (other-side player) (if (eq? player 'x) 'o 'x))

(define (opponent? player other) (not (eq? player other)))

(define (owns-outcome? player result) (eq? result (if (eq? player 'x) 'x-wins 'o-wins)))

(define (own? player board square) (eq? (piece-at board square) player))

(define (enemy? player board square) (own? (other-side player) board square))

(define (vacant? board square) (eq? (piece-at board square) 'none))

;; The rows and columns that a step that way adds.
(define (way-stride way) (cdr (assq way '((down 1 0) (up -1 0) (right 0 1) (left 0 -1)))))

;; The stride of a step forward. The players face each other.
(define (heading player) (map (if (eq? player 'x) + -) (way-stride x-faces)))

;; How far a stride goes ahead, and how far to either side.
(define (as-seen-by player stride)
  (let ((forward (heading player)))
    (list (apply + (map * stride forward)) (abs (apply - (map * stride (reverse forward)))))))

(define (direction-leaps direction)
  (case direction
    ((forward) '((1 0)))
    ((backward) '((-1 0)))
    ((sideways) '((0 1)))
    ((diagonally-forward) '((1 1)))
    ((diagonally-backward) '((-1 1)))
    ((straight) '((1 0) (-1 0) (0 1)))
    ((diagonally) '((1 1) (-1 1)))
    ((any-way) '((1 0) (-1 0) (0 1) (1 1) (-1 1)))
    (else (error "no such direction:" direction))))

(define (step? player direction from to)
  (and (within? 1 from to) (member (as-seen-by player (map - to from)) (direction-leaps direction))))

(define (within? steps from to)
  (and (<= (abs (- (car to) (car from))) steps) (<= (abs (- (cadr to) (cadr from))) steps)))

(define (far-row? player square) (not (on-board? (map + square (heading player)))))

;; Each action gives the next board, or #f if it cannot be done.
(define (put-piece player to board) (with-piece player (list to) board))

(define (move-piece player from to board) (jump-piece player from from to board))

(define (jump-piece player from over to board)
  (and (own? player board from)
       (not (member to (list from over)))
       (put-piece player to (with-piece 'none (list from over) board))))

(define (has-no-move? player board) (null? (legal-moves player board)))

(define (first-of . results) (any (lambda (some) (and (pair? some) (car some))) results))
